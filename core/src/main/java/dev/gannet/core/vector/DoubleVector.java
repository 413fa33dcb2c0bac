package dev.gannet.core.vector;

import org.jspecify.annotations.Nullable;

/** Reals and doubles. */
public record DoubleVector(double[] values, boolean @Nullable [] nulls, int size)
    implements FlatVector {
  @Override
  public @Nullable Double get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public DoubleVector withNulls(boolean[] nulls) {
    return new DoubleVector(values, nulls, size);
  }

  @Override
  public DoubleVector take(int[] rows, int count, Scratch scratch) {
    return new DoubleVector(
        Gather.doubles(values, rows, count, scratch),
        Gather.nulls(nulls, rows, count, scratch),
        count);
  }
}
