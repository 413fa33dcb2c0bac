/** Owns the streams of frames between nodes. It never looks inside a frame. */
package dev.gannet.bus;
