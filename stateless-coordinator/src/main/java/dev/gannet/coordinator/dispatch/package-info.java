/**
 * Owns one execution of a plan: pruning files, getting executors, starting tasks, handing out
 * splits and collecting results. It also sums file statistics for the optimizer. It reads a
 * transaction and never changes one; all that depends on the present data is decided here.
 */
package dev.gannet.coordinator.dispatch;
