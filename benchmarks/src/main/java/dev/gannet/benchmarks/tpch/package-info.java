/**
 * The TPC-H workload: tables, data and queries, from the {@code io.trino.tpch} library. Every
 * engine gets the same text.
 */
package dev.gannet.benchmarks.tpch;
