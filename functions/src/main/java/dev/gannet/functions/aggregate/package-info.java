/**
 * Owns aggregate functions: their state per group, its updates, and its exchange between phases.
 * Finding groups, {@code FILTER} and {@code DISTINCT} are the executor's.
 */
package dev.gannet.functions.aggregate;
