package dev.gannet.executor.scan;

import dev.gannet.core.vector.Scratch;

/** One of the conditions that a scan's rows must meet. */
sealed interface RowTest permits RangeTest, ExpressionTest, KeyTest {
  /** False if the block's bounds show that no row of it can pass. */
  boolean mayPass(BlockRows rows);

  /** Drops the rows that fail. There is at least one row. */
  void apply(BlockRows rows, Scratch scratch);
}
