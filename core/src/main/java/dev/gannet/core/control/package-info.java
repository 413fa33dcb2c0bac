/** Owns the messages between coordinators and executors, and the seam that carries them. */
package dev.gannet.core.control;
