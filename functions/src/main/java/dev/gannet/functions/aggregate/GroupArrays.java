package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.Scratch;
import java.util.Arrays;

/** An accumulator that keeps arrays with a slot per group. */
abstract class GroupArrays implements Accumulator {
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

  /** The groups of rows that all belong to group 0. */
  static int[] firstGroup(int rows, Scratch scratch) {
    int[] groups = scratch.ints(rows);
    Arrays.fill(groups, 0, rows, 0);
    return groups;
  }
}
