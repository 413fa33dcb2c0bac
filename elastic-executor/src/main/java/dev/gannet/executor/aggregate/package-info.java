/** Owns grouping: each thread aggregates what it sees, and the results are merged by partition. */
package dev.gannet.executor.aggregate;
