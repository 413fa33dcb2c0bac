package dev.gannet.functions.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.FloatArithmetic;
import java.util.Arrays;
import java.util.List;

/**
 * The spread of floats. It keeps the sum of squared distances from the running mean (Youngs and
 * Cramer), as PostgreSQL does, because subtracting two sums of squares loses every digit when the
 * values are large and close.
 */
final class FloatSpread extends GroupArrays {
  static final List<SqlType> STATE = List.of(SqlType.INT8, SqlType.FLOAT8, SqlType.FLOAT8);

  private final Spread spread;
  private long[] counts = {};
  private double[] sums = {};
  private double[] distances = {};

  FloatSpread(Spread spread) {
    this.spread = spread;
  }

  @Override
  void grow(int from, int to) {
    counts = Arrays.copyOf(counts, to);
    sums = Arrays.copyOf(sums, to);
    distances = Arrays.copyOf(distances, to);
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    DoubleVector values = (DoubleVector) arguments[0].flatten(scratch);
    for (int i = 0; i < rows; i++) {
      if (!values.isNull(i)) {
        addValue(groups[i], values.values()[i]);
      }
    }
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    add(firstGroup(rows, scratch), arguments, rows, scratch);
  }

  private void addValue(int group, double value) {
    double before = (double) counts[group]++;
    double sum = FloatArithmetic.add8(sums[group], value);
    sums[group] = sum;
    if (!Double.isFinite(sum)) {
      distances[group] = Double.NaN;
    } else if (before > 0) {
      double offset = value * (before + 1) - sum;
      setDistances(group, distances[group] + offset * offset / ((before + 1) * before));
    }
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    long[] otherCounts = ((LongVector) state[0].flatten(scratch)).values();
    double[] otherSums = ((DoubleVector) state[1].flatten(scratch)).values();
    double[] otherDistances = ((DoubleVector) state[2].flatten(scratch)).values();
    for (int i = 0; i < rows; i++) {
      int group = groups[i];
      double mine = (double) counts[group];
      double theirs = (double) otherCounts[i];
      double between = 0;
      if (mine > 0 && theirs > 0) {
        double offset = sums[group] / mine - otherSums[i] / theirs;
        between = mine * theirs * offset * offset / (mine + theirs);
      }
      setDistances(group, distances[group] + otherDistances[i] + between);
      sums[group] = FloatArithmetic.add8(sums[group], otherSums[i]);
      counts[group] += otherCounts[i];
    }
  }

  /** An infinite value has already made this NaN, so an infinity here is an overflow. */
  private void setDistances(int group, double total) {
    if (Double.isInfinite(total)) {
      throw ArithmeticErrors.floatOverflow();
    }
    distances[group] = total;
  }

  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    return new Vector[] {
      new LongVector(Gather.longs(counts, groups, count, scratch), null, count),
      new DoubleVector(Gather.doubles(sums, groups, count, scratch), null, count),
      new DoubleVector(Gather.doubles(distances, groups, count, scratch), null, count)
    };
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    double[] results = scratch.doubles(count);
    boolean[] nulls = scratch.booleans(count);
    for (int i = 0; i < count; i++) {
      long freedom = spread.degreesOfFreedom(counts[groups[i]]);
      double variance = distances[groups[i]] / freedom;
      results[i] = spread.takesRoot() ? Math.sqrt(variance) : variance;
      nulls[i] = freedom <= 0;
    }
    return new DoubleVector(results, nulls, count);
  }

  @Override
  public long retainedBytes() {
    return (Long.BYTES + 2L * Double.BYTES) * capacity();
  }
}
