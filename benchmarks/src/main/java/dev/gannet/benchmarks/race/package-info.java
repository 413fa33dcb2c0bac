/**
 * Times queries on several engines in turn and checks their answers against a reference. Knows no
 * workload, and reaches every engine through JDBC alone.
 */
package dev.gannet.benchmarks.race;
