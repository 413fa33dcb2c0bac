package dev.gannet.core.vector;

import org.jspecify.annotations.Nullable;

/** A vector with one slot per row. */
public sealed interface FlatVector extends Vector
    permits LongVector,
        DoubleVector,
        BytesVector,
        Decimal64Vector,
        Decimal128Vector,
        IntervalVector,
        ObjectVector {
  /** Which rows are NULL, or {@code null} when none is. */
  boolean @Nullable [] nulls();

  /** The same slots, with these rows NULL. They must include the rows that are NULL now. */
  FlatVector withNulls(boolean[] nulls);

  @Override
  FlatVector take(int[] rows, int count, Scratch scratch);

  @Override
  default boolean mayHaveNulls() {
    return nulls() != null;
  }

  @Override
  default boolean isNull(int row) {
    boolean[] nulls = nulls();
    return nulls != null && nulls[row];
  }

  @Override
  default FlatVector flatten(Scratch scratch) {
    return this;
  }
}
