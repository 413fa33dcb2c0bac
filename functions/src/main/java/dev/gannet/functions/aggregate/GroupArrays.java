package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.Scratch;
import java.util.Arrays;

/** An accumulator that keeps arrays with a slot per group. */
abstract class GroupArrays implements Accumulator {
  /**
   * With few groups, neighbouring rows update one slot and each waits for the store before it.
   * Dealing the rows to this many copies of the slots lets the updates overlap.
   */
  static final int LANES = 4;

  /** Below this, clearing and totalling the lanes costs more than they save. */
  private static final int MIN_ROWS_PER_GROUP_FOR_LANES = 32;

  private int capacity;

  @Override
  public final void ensureGroups(int count) {
    if (count > capacity) {
      int before = capacity;
      // A doubling that overflows is negative, and so loses.
      capacity = Math.max(count, before * 2);
      grow(before, capacity);
    }
  }

  /** Lengthens the arrays, with slots that have seen no row. */
  abstract void grow(int from, int to);

  final int capacity() {
    return capacity;
  }

  final boolean usesLanes(int rows) {
    return rows / MIN_ROWS_PER_GROUP_FOR_LANES >= capacity;
  }

  /** Zeroed slots, {@link #LANES} in a row for each group. */
  final long[] emptyLanes(Scratch scratch) {
    long[] lanes = scratch.longs(capacity * LANES);
    Arrays.fill(lanes, 0, capacity * LANES, 0);
    return lanes;
  }

  /** The groups of rows that all belong to group 0. */
  static int[] firstGroup(int rows, Scratch scratch) {
    int[] groups = scratch.ints(rows);
    Arrays.fill(groups, 0, rows, 0);
    return groups;
  }
}
