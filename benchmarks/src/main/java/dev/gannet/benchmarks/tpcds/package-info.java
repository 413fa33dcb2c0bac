/**
 * The TPC-DS workload: tables and data from the {@code io.trino.tpcds} library, and queries from
 * the templates in {@code net.hydromatic:tpcds}. Every engine gets the same text.
 */
@NullMarked
package dev.gannet.benchmarks.tpcds;

import org.jspecify.annotations.NullMarked;
