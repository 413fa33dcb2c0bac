/** Owns joins of every kind: a sink that builds a table, and a transform that probes it. */
package dev.gannet.executor.join;
