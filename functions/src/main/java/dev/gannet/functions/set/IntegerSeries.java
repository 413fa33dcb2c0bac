package dev.gannet.functions.set;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;

/** {@code generate_series} of integers. */
final class IntegerSeries implements SetKernel {
  private long next;
  private long stop;
  private long step;
  private boolean ended;

  @Override
  public void open(Vector[] arguments, int row) {
    next = (Long) requireNonNull(arguments[0].get(row));
    stop = (Long) requireNonNull(arguments[1].get(row));
    step = arguments.length > 2 ? (Long) requireNonNull(arguments[2].get(row)) : 1;
    if (step == 0) {
      throw SetFunctions.zeroStep();
    }
    ended = false;
  }

  @Override
  public int emit(VectorBuilder[] columns, int limit) {
    LongVectorBuilder values = (LongVectorBuilder) columns[0];
    int count = 0;
    for (; count < limit && !ended && (step > 0 ? next <= stop : next >= stop); count++) {
      values.add(next);
      ended = step > 0 ? next > Long.MAX_VALUE - step : next < Long.MIN_VALUE - step;
      next += step;
    }
    return count;
  }
}
