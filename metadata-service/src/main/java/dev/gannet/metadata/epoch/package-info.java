/**
 * Owns epochs: each process's right to use the stores, kept by a heartbeat that also says what the
 * process may still read and write. Safety rests on the epoch's key, which every key-value
 * transaction checks; clocks only decide when a silent process loses that key.
 */
package dev.gannet.metadata.epoch;
