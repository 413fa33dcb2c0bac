package dev.gannet.core.vector;

import dev.gannet.core.type.Numeric;
import org.jspecify.annotations.Nullable;

/** The slow exact form of numerics, for those that no scaled integer holds. */
public record ObjectVector(@Nullable Numeric[] values, boolean @Nullable [] nulls, int size)
    implements FlatVector {
  @Override
  public @Nullable Numeric get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public ObjectVector withNulls(boolean[] nulls) {
    return new ObjectVector(values, nulls, size);
  }

  @Override
  public ObjectVector take(int[] rows, int count, Scratch scratch) {
    @Nullable Numeric[] taken = new Numeric[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new ObjectVector(taken, Gather.nulls(nulls, rows, count, scratch), count);
  }
}
