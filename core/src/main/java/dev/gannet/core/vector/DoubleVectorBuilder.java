package dev.gannet.core.vector;

import java.util.Arrays;

/** Builds a {@link DoubleVector}. */
public final class DoubleVectorBuilder extends VectorBuilder {
  private double[] values = {};

  public void add(double value) {
    reserve(1);
    values[size++] = value;
  }

  @Override
  public DoubleVector build() {
    return new DoubleVector(values, nulls(), size);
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
    add((Double) value);
  }

  @Override
  void copySlots(FlatVector vector) {
    System.arraycopy(((DoubleVector) vector).values(), 0, values, size, vector.size());
  }

  @Override
  long slotBytes() {
    return 8L * capacity;
  }
}
