package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.functions.arithmetic.LongOperand;
import org.jspecify.annotations.Nullable;

/**
 * Loops that write selection vectors. Each stores every position and advances by a bit that it
 * computes, because a branch on data that is true half of the time costs more than the row's work.
 */
final class Selections {
  private Selections() {}

  /** Selects the rows where a comparison holds and neither side is NULL. */
  static int compare(
      Comparison comparison, LongOperand left, LongOperand right, int size, int[] rows) {
    boolean mayBeLess = left.min() < right.max();
    boolean mayBeEqual = left.min() <= right.max() && right.min() <= left.max();
    boolean mayBeGreater = left.max() > right.min();
    int count;
    if (!mayHold(comparison, mayBeLess, mayBeEqual, mayBeGreater)) {
      return 0;
    } else if (!mayHold(comparison.negated(), mayBeLess, mayBeEqual, mayBeGreater)) {
      count = all(size, rows);
    } else if (right.isConstant()) {
      count = withConstant(comparison, left.values(), right.min(), size, rows);
    } else if (left.isConstant()) {
      count = withConstant(comparison.mirrored(), right.values(), left.min(), size, rows);
    } else {
      count = rowByRow(comparison, left.values(), right.values(), size, rows);
    }
    return without(right.nulls(), rows, without(left.nulls(), rows, count));
  }

  /** Whether a comparison holds for any of the orders that its sides may be in. */
  static boolean mayHold(Comparison comparison, boolean less, boolean equal, boolean greater) {
    return (less && comparison.holds(-1))
        || (equal && comparison.holds(0))
        || (greater && comparison.holds(1));
  }

  private static int withConstant(
      Comparison comparison, long[] values, long constant, int size, int[] rows) {
    return switch (comparison) {
      case EQ -> range(values, constant, constant, 0, size, rows);
      case NE -> range(values, constant, constant, 1, size, rows);
      case LE -> range(values, Long.MIN_VALUE, constant, 0, size, rows);
      case GT -> range(values, Long.MIN_VALUE, constant, 1, size, rows);
      case GE -> range(values, constant, Long.MAX_VALUE, 0, size, rows);
      case LT -> range(values, constant, Long.MAX_VALUE, 1, size, rows);
    };
  }

  private static int rowByRow(
      Comparison comparison, long[] left, long[] right, int size, int[] rows) {
    return switch (comparison) {
      case NE -> different(left, right, 0, size, rows);
      case EQ -> different(left, right, 1, size, rows);
      case LT -> less(left, right, 0, size, rows);
      case GE -> less(left, right, 1, size, rows);
      case GT -> less(right, left, 0, size, rows);
      case LE -> less(right, left, 1, size, rows);
    };
  }

  /** Selects the values from {@code low} to {@code high}, or the others if {@code flip} is 1. */
  private static int range(long[] values, long low, long high, int flip, int size, int[] rows) {
    // Moving the range to the bottom of the longs makes its two tests one.
    long shift = Long.MIN_VALUE - low;
    long last = high + shift;
    int inside = flip ^ 1;
    for (int i = 0; i < size; i++) {
      rows[i] = isLess(last, values[i] + shift) ^ inside;
    }
    return compact(rows, size);
  }

  private static int less(long[] left, long[] right, int flip, int size, int[] rows) {
    for (int i = 0; i < size; i++) {
      rows[i] = isLess(left[i], right[i]) ^ flip;
    }
    return compact(rows, size);
  }

  private static int different(long[] left, long[] right, int flip, int size, int[] rows) {
    for (int i = 0; i < size; i++) {
      long difference = left[i] ^ right[i];
      rows[i] = (int) ((difference | -difference) >>> 63) ^ flip;
    }
    return compact(rows, size);
  }

  /**
   * Turns a 0 or 1 per row into the positions of the ones, in place. As a pass of its own it lets
   * the JIT vectorize the loop that computes the bits, and the two take half the time of one.
   */
  private static int compact(int[] rows, int size) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      int bit = rows[i];
      rows[count] = i;
      count += bit;
    }
    return count;
  }

  /** The sign bit of the difference, corrected for its overflow. */
  private static int isLess(long left, long right) {
    long difference = left - right;
    return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
  }

  static int all(int size, int[] rows) {
    for (int i = 0; i < size; i++) {
      rows[i] = i;
    }
    return size;
  }

  /** Drops from a selection the rows that are flagged, and counts the rest. */
  static int without(boolean @Nullable [] flags, int[] rows, int count) {
    if (flags == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += flags[row] ? 0 : 1;
    }
    return kept;
  }
}
