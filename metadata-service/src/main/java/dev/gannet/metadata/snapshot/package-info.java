/**
 * Owns reading committed state at a version, and the caches and checkpoints that keep that cheap.
 * All that it gives out is immutable and shared between threads.
 */
package dev.gannet.metadata.snapshot;
