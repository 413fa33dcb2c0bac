package dev.gannet.functions.arithmetic;

import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.kernel.Nulls;
import org.jspecify.annotations.Nullable;

/** The operations whose result needs no rounding, on 64-bit integers. */
enum ExactOperation {
  ADD,
  SUBTRACT,
  MULTIPLY;

  /**
   * The results with their bounds, or {@code null} if one overflows. Rows are checked one by one
   * only when not even measured bounds rule that out.
   */
  @Nullable LongOperand apply(LongOperand left, LongOperand right, int rows, Scratch scratch) {
    if (mayOverflow(left, right)) {
      left = left.measured(rows);
      right = right.measured(rows);
    }
    boolean[] nulls = Nulls.union(left.nulls(), right.nulls(), rows, scratch);
    if (mayOverflow(left, right)) {
      return checked(left.toVector(rows, scratch), right.toVector(rows, scratch), nulls, scratch);
    }
    // Each operation is linear in each argument, so its extremes are at the corners.
    long a = wrapping(left.min(), right.min());
    long b = wrapping(left.min(), right.max());
    long c = wrapping(left.max(), right.min());
    long d = wrapping(left.max(), right.max());
    long min = Math.min(Math.min(a, b), Math.min(c, d));
    long max = Math.max(Math.max(a, b), Math.max(c, d));
    if (min == max) {
      return LongOperand.constant(min, nulls);
    }
    long[] results = scratch.longs(rows);
    unchecked(left, right, results, rows);
    return new LongOperand(results, nulls, min, max);
  }

  private boolean mayOverflow(LongOperand left, LongOperand right) {
    return overflows(left.min(), right.min())
        || overflows(left.min(), right.max())
        || overflows(left.max(), right.min())
        || overflows(left.max(), right.max());
  }

  private long wrapping(long left, long right) {
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
    };
  }

  private boolean overflows(long left, long right) {
    long result = wrapping(left, right);
    return switch (this) {
      case ADD -> ((left ^ result) & (right ^ result)) < 0;
      case SUBTRACT -> ((left ^ right) & (left ^ result)) < 0;
      case MULTIPLY -> Math.multiplyHigh(left, right) != result >> 63;
    };
  }

  private @Nullable LongOperand checked(
      LongVector left, LongVector right, boolean @Nullable [] nulls, Scratch scratch) {
    long[] results = scratch.longs(left.size());
    for (int i = 0; i < left.size(); i++) {
      if (overflows(left.values()[i], right.values()[i]) && (nulls == null || !nulls[i])) {
        return null;
      }
      results[i] = wrapping(left.values()[i], right.values()[i]);
    }
    return new LongOperand(results, nulls, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private void unchecked(LongOperand left, LongOperand right, long[] results, int rows) {
    if (left.isConstant() && this == SUBTRACT) {
      subtractFrom(left.min(), right.values(), results, rows);
    } else if (left.isConstant()) {
      withConstant(right.values(), left.min(), results, rows);
    } else if (right.isConstant()) {
      withConstant(left.values(), right.min(), results, rows);
    } else {
      switch (this) {
        case ADD -> add(left.values(), right.values(), results, rows);
        case SUBTRACT -> subtract(left.values(), right.values(), results, rows);
        case MULTIPLY -> multiply(left.values(), right.values(), results, rows);
      }
    }
  }

  private void withConstant(long[] values, long constant, long[] results, int rows) {
    switch (this) {
      case ADD -> addConstant(values, constant, results, rows);
      case SUBTRACT -> addConstant(values, -constant, results, rows);
      case MULTIPLY -> multiplyByConstant(values, constant, results, rows);
    }
  }

  private static void add(long[] left, long[] right, long[] results, int rows) {
    for (int i = 0; i < rows; i++) {
      results[i] = left[i] + right[i];
    }
  }

  private static void addConstant(long[] left, long right, long[] results, int rows) {
    for (int i = 0; i < rows; i++) {
      results[i] = left[i] + right;
    }
  }

  private static void subtract(long[] left, long[] right, long[] results, int rows) {
    for (int i = 0; i < rows; i++) {
      results[i] = left[i] - right[i];
    }
  }

  private static void subtractFrom(long left, long[] right, long[] results, int rows) {
    for (int i = 0; i < rows; i++) {
      results[i] = left - right[i];
    }
  }

  private static void multiply(long[] left, long[] right, long[] results, int rows) {
    for (int i = 0; i < rows; i++) {
      results[i] = left[i] * right[i];
    }
  }

  private static void multiplyByConstant(long[] left, long right, long[] results, int rows) {
    for (int i = 0; i < rows; i++) {
      results[i] = left[i] * right;
    }
  }
}
