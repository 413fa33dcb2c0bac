package dev.gannet.functions.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.NumericVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.NumericArithmetic;
import dev.gannet.functions.arithmetic.Numerics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** The spread of integers or numerics, from their count, their sum and the sum of their squares. */
final class ExactSpread implements Accumulator {
  static final List<SqlType> STATE = List.of(SqlType.INT8, SqlType.NUMERIC, SqlType.NUMERIC);

  private final Spread spread;
  private final Accumulator count = new Count();
  private final Accumulator sum = new ExactSum(TypeKind.NUMERIC);
  private final Accumulator squares = new ExactSum(TypeKind.NUMERIC);

  ExactSpread(Spread spread) {
    this.spread = spread;
  }

  @Override
  public void ensureGroups(int groups) {
    count.ensureGroups(groups);
    sum.ensureGroups(groups);
    squares.ensureGroups(groups);
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    count.add(groups, arguments, rows, scratch);
    sum.add(groups, arguments, rows, scratch);
    squares.add(groups, squared(arguments[0], rows, scratch), rows, scratch);
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    count.addToOne(arguments, rows, scratch);
    sum.addToOne(arguments, rows, scratch);
    squares.addToOne(squared(arguments[0], rows, scratch), rows, scratch);
  }

  private static Vector[] squared(Vector input, int rows, Scratch scratch) {
    FlatVector flat = input.flatten(scratch);
    Vector values = flat instanceof LongVector integers ? new Decimal64Vector(integers, 0) : flat;
    return new Vector[] {NumericArithmetic.multiply(values, values, rows, scratch)};
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    count.merge(groups, new Vector[] {state[0]}, rows, scratch);
    sum.merge(groups, new Vector[] {state[1]}, rows, scratch);
    squares.merge(groups, new Vector[] {state[2]}, rows, scratch);
  }

  @Override
  public Vector[] state(int[] groups, int size, Scratch scratch) {
    return new Vector[] {
      count.result(groups, size, scratch),
      sum.result(groups, size, scratch),
      squares.result(groups, size, scratch)
    };
  }

  @Override
  public Vector result(int[] groups, int size, Scratch scratch) {
    Vector[] state = state(groups, size, scratch);
    NumericVectorBuilder results = new NumericVectorBuilder();
    for (int i = 0; i < size; i++) {
      long rows = (Long) requireNonNull(state[0].get(i));
      if (spread.degreesOfFreedom(rows) > 0) {
        Numeric total = (Numeric) requireNonNull(state[1].get(i));
        results.add(measure(rows, total, (Numeric) requireNonNull(state[2].get(i))));
      } else {
        results.addNull();
      }
    }
    return results.build();
  }

  private Numeric measure(long rows, Numeric total, Numeric totalOfSquares) {
    if (!total.isFinite()) {
      return Numeric.NAN;
    }
    BigDecimal n = BigDecimal.valueOf(rows);
    BigDecimal excess = n.multiply(totalOfSquares.decimal()).subtract(total.decimal().pow(2));
    if (excess.signum() <= 0) {
      return Numeric.of(0, 0);
    }
    BigDecimal divisor = n.multiply(BigDecimal.valueOf(spread.degreesOfFreedom(rows)));
    Numeric variance = Numerics.divide(Numeric.of(excess), Numeric.of(divisor));
    return spread.takesRoot() ? root(variance.decimal()) : variance;
  }

  /** The square root, rounded to the scale of its argument. */
  private static Numeric root(BigDecimal value) {
    int digits = value.scale() + 1;
    BigInteger truncated = value.scaleByPowerOfTen(2 * digits).toBigIntegerExact().sqrt();
    return Numeric.of(
        new BigDecimal(truncated, digits).setScale(value.scale(), RoundingMode.HALF_UP));
  }

  @Override
  public long retainedBytes() {
    return count.retainedBytes() + sum.retainedBytes() + squares.retainedBytes();
  }
}
