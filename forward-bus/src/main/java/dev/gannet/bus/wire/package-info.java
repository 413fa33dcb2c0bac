/** Owns what processes and forward nodes agree on: packets, signals, and rings of shared memory. */
package dev.gannet.bus.wire;
