package dev.gannet.core.vector;

import dev.gannet.core.type.Interval;
import org.jspecify.annotations.Nullable;

/** Intervals. */
public record IntervalVector(
    int[] months, int[] days, long[] micros, boolean @Nullable [] nulls, int size)
    implements FlatVector {
  @Override
  public @Nullable Interval get(int row) {
    return isNull(row) ? null : new Interval(months[row], days[row], micros[row]);
  }

  @Override
  public IntervalVector withNulls(boolean[] nulls) {
    return new IntervalVector(months, days, micros, nulls, size);
  }

  @Override
  public IntervalVector take(int[] rows, int count, Scratch scratch) {
    return new IntervalVector(
        Gather.ints(months, rows, count, scratch),
        Gather.ints(days, rows, count, scratch),
        Gather.longs(micros, rows, count, scratch),
        Gather.nulls(nulls, rows, count, scratch),
        count);
  }
}
