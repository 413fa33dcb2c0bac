package dev.gannet.functions.arithmetic;

import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * 64-bit integers for a loop to read. Equal bounds make it a constant, whether it came from a
 * literal or from a column with one value, and then {@code values} is not to be read.
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a vector's arrays, never compared.
public record LongOperand(long[] values, boolean @Nullable [] nulls, long min, long max) {
  private static final long[] NO_VALUES = {};

  public static LongOperand constant(long value) {
    return constant(value, null);
  }

  static LongOperand constant(long value, boolean @Nullable [] nulls) {
    return new LongOperand(NO_VALUES, nulls, value, value);
  }

  public static LongOperand of(Vector vector, Scratch scratch) {
    if (vector instanceof ConstantVector(LongVector value, int _) && !value.isNull(0)) {
      return constant(value.values()[0]);
    }
    return of((LongVector) vector.flatten(scratch));
  }

  public static LongOperand of(LongVector vector) {
    return new LongOperand(vector.values(), vector.nulls(), vector.min(), vector.max());
  }

  public boolean isConstant() {
    return min == max;
  }

  public boolean isWithin(long low, long high) {
    return low <= min && max <= high;
  }

  /** The same values with the tightest bounds. */
  public LongOperand measured(int rows) {
    return isConstant() ? this : of(new LongVector(values, nulls, rows).measured());
  }

  public LongVector toVector(int rows, Scratch scratch) {
    long[] slots = values;
    if (isConstant()) {
      slots = scratch.longs(rows);
      Arrays.fill(slots, 0, rows, min);
    }
    return new LongVector(slots, nulls, rows, min, max);
  }
}
