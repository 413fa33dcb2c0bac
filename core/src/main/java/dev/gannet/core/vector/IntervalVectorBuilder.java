package dev.gannet.core.vector;

import dev.gannet.core.type.Interval;
import java.util.Arrays;

/** Builds an {@link IntervalVector}. */
public final class IntervalVectorBuilder extends VectorBuilder {
  private int[] months = {};
  private int[] days = {};
  private long[] micros = {};

  public void add(int months, int days, long micros) {
    reserve(1);
    this.months[size] = months;
    this.days[size] = days;
    this.micros[size++] = micros;
  }

  @Override
  public IntervalVector build() {
    return new IntervalVector(months, days, micros, nulls(), size);
  }

  @Override
  void resize() {
    months = Arrays.copyOf(months, capacity);
    days = Arrays.copyOf(days, capacity);
    micros = Arrays.copyOf(micros, capacity);
  }

  @Override
  void clearSlot(int row) {
    months[row] = 0;
    days[row] = 0;
    micros[row] = 0;
  }

  @Override
  void addObject(Object value) {
    Interval interval = (Interval) value;
    add(interval.months(), interval.days(), interval.micros());
  }

  @Override
  void copySlots(FlatVector vector) {
    IntervalVector intervals = (IntervalVector) vector;
    System.arraycopy(intervals.months(), 0, months, size, vector.size());
    System.arraycopy(intervals.days(), 0, days, size, vector.size());
    System.arraycopy(intervals.micros(), 0, micros, size, vector.size());
  }

  @Override
  long slotBytes() {
    return 16L * capacity;
  }
}
