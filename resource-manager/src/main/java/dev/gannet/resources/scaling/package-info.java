/**
 * Owns how many executors and coordinators should run, and the seam that makes it so. It starts no
 * process itself.
 */
package dev.gannet.resources.scaling;
