/**
 * Times small commits, deletes and merges on a server, through JDBC alone, and checks their
 * results.
 */
@NullMarked
package dev.gannet.benchmarks.writes;

import org.jspecify.annotations.NullMarked;
