package dev.gannet.functions.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.FloatArithmetic;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of pairs {@code (y, x)}. As in {@link FloatSpread}, it keeps sums of products of
 * distances from the running means.
 */
final class Regression extends GroupArrays {
  /** What is computed from the sums. The SQL name is this one in lower case. */
  enum Statistic {
    REGR_COUNT,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY,
    REGR_AVGX,
    REGR_AVGY,
    COVAR_POP,
    COVAR_SAMP,
    CORR,
    REGR_R2,
    REGR_SLOPE,
    REGR_INTERCEPT
  }

  private static final int N = 0;
  private static final int SX = 1;
  private static final int SY = 2;
  private static final int SXX = 3;
  private static final int SYY = 4;
  private static final int SXY = 5;
  private static final int SUMS = 6;

  static final List<SqlType> STATE = Collections.nCopies(SUMS, SqlType.FLOAT8);

  private final Statistic statistic;
  private final double[][] sums = new double[SUMS][0];

  Regression(Statistic statistic) {
    this.statistic = statistic;
  }

  @Override
  void grow(int from, int to) {
    Arrays.setAll(sums, sum -> Arrays.copyOf(sums[sum], to));
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    DoubleVector ys = (DoubleVector) arguments[0].flatten(scratch);
    DoubleVector xs = (DoubleVector) arguments[1].flatten(scratch);
    for (int row = 0; row < rows; row++) {
      if (!ys.isNull(row) && !xs.isNull(row)) {
        addPair(groups[row], xs.values()[row], ys.values()[row]);
      }
    }
  }

  private void addPair(int group, double x, double y) {
    double before = sums[N][group]++;
    // An infinity or a NaN makes the products that it is in NaN, even in the first row.
    double dx = x * (before + 1) - increase(SX, group, x);
    double dy = y * (before + 1) - increase(SY, group, y);
    double scale = before == 0 ? 0 : 1 / ((before + 1) * before);
    addProducts(group, dx * dx * scale, dy * dy * scale, dx * dy * scale);
  }

  private double increase(int sum, int group, double amount) {
    sums[sum][group] =
        statistic == Statistic.REGR_COUNT ? 0 : FloatArithmetic.add8(sums[sum][group], amount);
    return sums[sum][group];
  }

  private void addProducts(int group, double xx, double yy, double xy) {
    if (Double.isInfinite(increase(SXX, group, xx))
        || Double.isInfinite(increase(SYY, group, yy))) {
      throw ArithmeticErrors.floatOverflow();
    }
    increase(SXY, group, xy);
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    add(firstGroup(rows, scratch), arguments, rows, scratch);
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    double[][] other =
        Arrays.stream(state)
            .map(column -> ((DoubleVector) column.flatten(scratch)).values())
            .toArray(double[][]::new);
    for (int row = 0; row < rows; row++) {
      int group = groups[row];
      double mine = sums[N][group];
      double theirs = other[N][row];
      addProducts(group, other[SXX][row], other[SYY][row], other[SXY][row]);
      if (mine > 0 && theirs > 0) {
        double dx =
            Double.isNaN(sums[SXX][group])
                ? Double.NaN
                : sums[SX][group] / mine - other[SX][row] / theirs;
        double dy =
            Double.isNaN(sums[SYY][group])
                ? Double.NaN
                : sums[SY][group] / mine - other[SY][row] / theirs;
        double weight = mine * theirs;
        addProducts(
            group,
            weight * dx * dx / (mine + theirs),
            weight * dy * dy / (mine + theirs),
            weight * dx * dy / (mine + theirs));
      }
      sums[N][group] += theirs;
      increase(SX, group, other[SX][row]);
      increase(SY, group, other[SY][row]);
    }
  }

  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    return Arrays.stream(sums)
        .map(sum -> new DoubleVector(Gather.doubles(sum, groups, count, scratch), null, count))
        .toArray(Vector[]::new);
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    VectorBuilder results =
        VectorBuilder.of(statistic == Statistic.REGR_COUNT ? SqlType.INT8 : SqlType.FLOAT8);
    for (int i = 0; i < count; i++) {
      results.addValue(result(groups[i]));
    }
    return results.build();
  }

  private @Nullable Object result(int group) {
    double n = sums[N][group];
    double sxx = sums[SXX][group];
    double syy = sums[SYY][group];
    double sxy = sums[SXY][group];
    if (n == 0 && statistic != Statistic.REGR_COUNT) {
      return null;
    }
    return switch (statistic) {
      case REGR_COUNT -> Long.valueOf((long) n);
      case REGR_SXX -> sxx;
      case REGR_SYY -> syy;
      case REGR_SXY -> sxy;
      case REGR_AVGX -> sums[SX][group] / n;
      case REGR_AVGY -> sums[SY][group] / n;
      case COVAR_POP -> sxy / n;
      case COVAR_SAMP -> n < 2 ? null : sxy / (n - 1);
      case CORR -> sxx == 0 || syy == 0 ? null : sxy / Math.sqrt(sxx * syy);
      case REGR_R2 -> sxx == 0 ? null : syy == 0 ? 1 : sxy * sxy / (sxx * syy);
      case REGR_SLOPE -> sxx == 0 ? null : sxy / sxx;
      case REGR_INTERCEPT -> sxx == 0 ? null : (sums[SY][group] - sums[SX][group] * sxy / sxx) / n;
    };
  }

  @Override
  public long retainedBytes() {
    return (long) SUMS * Double.BYTES * capacity();
  }
}
