/**
 * Owns the queues: which statements may run now, and on how many executors. It runs in the
 * coordinator that holds the manager's role, and stores nothing.
 */
package dev.gannet.resources.admission;
