package dev.gannet.core.vector;

import java.util.Arrays;

/** Builds a {@link LongVector}, with bounds. */
public final class LongVectorBuilder extends VectorBuilder {
  private long[] values = {};
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  public void add(long value) {
    reserve(1);
    values[size++] = value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }

  @Override
  public LongVector build() {
    return min > max
        ? new LongVector(values, nulls(), size, 0, 0)
        : new LongVector(values, nulls(), size, min, max);
  }

  @Override
  public void clear() {
    super.clear();
    min = Long.MAX_VALUE;
    max = Long.MIN_VALUE;
  }

  @Override
  void resize() {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void clearSlot(int row) {
    values[row] = 0;
  }

  @Override
  void addObject(Object value) {
    add((Long) value);
  }

  @Override
  void copySlots(FlatVector vector) {
    LongVector longs = (LongVector) vector;
    System.arraycopy(longs.values(), 0, values, size, longs.size());
    min = Math.min(min, longs.min());
    max = Math.max(max, longs.max());
  }

  @Override
  long slotBytes() {
    return 8L * capacity;
  }
}
