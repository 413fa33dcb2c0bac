package dev.gannet.functions.aggregate;

import dev.gannet.core.type.Values;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.arithmetic.FloatArithmetic;
import java.util.Arrays;

/** Sums floats, or keeps the least or the greatest. */
final class FloatReduction extends Reduction {
  enum Step {
    SUM4,
    SUM8,
    MIN,
    MAX
  }

  private final Step step;
  private double[] results = {};
  private boolean[] seen = {};

  FloatReduction(Step step) {
    this.step = step;
  }

  @Override
  void grow(int from, int to) {
    results = Arrays.copyOf(results, to);
    seen = Arrays.copyOf(seen, to);
    // What any first value replaces exactly: even the sum of one minus zero keeps its sign.
    double neutral =
        switch (step) {
          case SUM4, SUM8 -> -0.0;
          case MIN -> Double.NaN;
          case MAX -> Double.NEGATIVE_INFINITY;
        };
    Arrays.fill(results, from, to, neutral);
  }

  @Override
  void reduce(int[] groups, FlatVector vector, Scratch scratch) {
    double[] values = ((DoubleVector) vector).values();
    for (int i = 0; i < vector.size(); i++) {
      results[groups[i]] = combine(results[groups[i]], values[i]);
      seen[groups[i]] = true;
    }
  }

  @Override
  void reduceToOne(FlatVector vector, Scratch scratch) {
    double[] values = ((DoubleVector) vector).values();
    double result = results[0];
    for (int i = 0; i < vector.size(); i++) {
      result = combine(result, values[i]);
    }
    results[0] = result;
    seen[0] = true;
  }

  private double combine(double result, double value) {
    if (step == Step.SUM8) {
      return FloatArithmetic.add8(result, value);
    } else if (step == Step.SUM4) {
      return FloatArithmetic.add4(result, value);
    }
    int order = Values.compareDoubles(result, value);
    return (step == Step.MIN ? order < 0 : order > 0) ? result : value;
  }

  @Override
  public DoubleVector result(int[] groups, int count, Scratch scratch) {
    return new DoubleVector(
        Gather.doubles(results, groups, count, scratch),
        unseen(seen, groups, count, scratch),
        count);
  }

  @Override
  public long retainedBytes() {
    return (Double.BYTES + 1L) * capacity();
  }
}
