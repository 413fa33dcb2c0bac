package dev.gannet.core.vector;

import org.jspecify.annotations.Nullable;

/**
 * Booleans, integers, dates and timestamps.
 *
 * @param min no value that is not NULL is below this; {@code Long.MIN_VALUE} when nothing is known
 * @param max no value that is not NULL is above this
 */
public record LongVector(long[] values, boolean @Nullable [] nulls, int size, long min, long max)
    implements FlatVector {
  public LongVector(long[] values, boolean @Nullable [] nulls, int size) {
    this(values, nulls, size, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public @Nullable Long get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public LongVector withNulls(boolean[] nulls) {
    return new LongVector(values, nulls, size, min, max);
  }

  @Override
  public LongVector take(int[] rows, int count, Scratch scratch) {
    return new LongVector(
        Gather.longs(values, rows, count, scratch),
        Gather.nulls(nulls, rows, count, scratch),
        count,
        min,
        max);
  }

  /** This vector with the tightest bounds: both zero if it has no value. */
  public LongVector measured() {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int i = 0; i < size; i++) {
      if (nulls == null || !nulls[i]) {
        low = Math.min(low, values[i]);
        high = Math.max(high, values[i]);
      }
    }
    return low > high
        ? new LongVector(values, nulls, size, 0, 0)
        : new LongVector(values, nulls, size, low, high);
  }
}
