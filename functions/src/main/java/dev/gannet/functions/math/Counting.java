package dev.gannet.functions.math;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.Numerics;
import dev.gannet.functions.kernel.RowKernel;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Divisors, factorials, scales, buckets and random numbers in a range. */
final class Counting {
  /** The largest number whose factorial is a numeric. */
  private static final int MAX_FACTORIAL = 32_177;

  private Counting() {}

  static Numeric gcd(Numeric left, Numeric right) {
    if (!left.isFinite() || !right.isFinite()) {
      return Numeric.NAN;
    }
    int scale = Math.max(left.decimal().scale(), right.decimal().scale());
    return Numeric.of(new BigDecimal(unscaled(left, scale).gcd(unscaled(right, scale)), scale));
  }

  static Numeric lcm(Numeric left, Numeric right) {
    Numeric gcd = gcd(left, right);
    if (gcd.decimal().signum() == 0) {
      return gcd;
    }
    int scale = gcd.decimal().scale();
    return Numerics.checked(
        new BigDecimal(
            unscaled(left, scale)
                .divide(unscaled(gcd, scale))
                .multiply(unscaled(right, scale))
                .abs(),
            scale));
  }

  /** One of the two, for integers of a kind. */
  static long ofIntegers(BinaryOperator<Numeric> function, RowKernel.Row row, TypeKind kind) {
    BigInteger result =
        unscaled(function.apply(Numeric.of(row.number(0), 0), Numeric.of(row.number(1), 0)), 0);
    if (result.bitLength() >= kind.wireLength() * Byte.SIZE) {
      throw ArithmeticErrors.outOfRange(kind);
    }
    return result.longValue();
  }

  private static BigInteger unscaled(Numeric value, int scale) {
    return value.decimal().setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
  }

  static Numeric factorial(long number) {
    if (number < 0) {
      throw SqlError.of(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "factorial of a negative number is undefined");
    } else if (number > MAX_FACTORIAL) {
      throw ArithmeticErrors.numericOverflow();
    }
    return Numeric.of(
        new BigDecimal(
            LongStream.rangeClosed(2, number)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ONE, BigInteger::multiply)));
  }

  static @Nullable Long scale(Numeric value) {
    return value.isFinite() ? Long.valueOf(value.decimal().scale()) : null;
  }

  static @Nullable Long minScale(Numeric value) {
    return scale(trimScale(value));
  }

  static Numeric trimScale(Numeric value) {
    return value.isFinite() ? Numeric.of(value.decimal().stripTrailingZeros()) : value;
  }

  static int numericBucket(Numeric value, Numeric from, Numeric to, int count) {
    checkBuckets(
        Numerics.standIn(value),
        Numerics.standIn(from),
        Numerics.standIn(to),
        from.compareTo(to) == 0,
        count);
    boolean ascending = from.compareTo(to) < 0;
    boolean before = ascending ? value.compareTo(from) < 0 : value.compareTo(from) > 0;
    if (before || (ascending ? value.compareTo(to) >= 0 : value.compareTo(to) <= 0)) {
      return outside(before, count);
    }
    return value
            .decimal()
            .subtract(from.decimal())
            .multiply(BigDecimal.valueOf(count))
            .divide(to.decimal().subtract(from.decimal()), 0, RoundingMode.DOWN)
            .intValue()
        + 1;
  }

  static int floatBucket(double value, double from, double to, int count) {
    checkBuckets(value, from, to, from == to, count);
    boolean before = from < to ? value < from : value > from;
    if (before || (from < to ? value >= to : value <= to)) {
      return outside(before, count);
    }
    double share =
        Double.isFinite(to - from)
            ? (value - from) / (to - from)
            : (value / 2 - from / 2) / (to / 2 - from / 2);
    return Math.min((int) (count * share), count - 1) + 1;
  }

  private static int outside(boolean before, int count) {
    if (!before && count == Integer.MAX_VALUE) {
      throw ArithmeticErrors.outOfRange(TypeKind.INT4);
    }
    return before ? 0 : count + 1;
  }

  private static void checkBuckets(double value, double from, double to, boolean equal, int count) {
    String problem =
        count <= 0
            ? "count must be greater than zero"
            : DoubleStream.of(value, from, to).anyMatch(Double::isNaN)
                ? "operand, lower bound, and upper bound cannot be NaN"
                : Double.isInfinite(from) || Double.isInfinite(to)
                    ? "lower and upper bounds must be finite"
                    : equal ? "lower bound cannot equal upper bound" : null;
    if (problem != null) {
      throw SqlError.of(SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET_FUNCTION, "%s", problem);
    }
  }

  static long randomInteger(long min, long max) {
    return randomNumeric(Numeric.of(min, 0), Numeric.of(max, 0)).decimal().longValue();
  }

  static Numeric randomNumeric(Numeric min, Numeric max) {
    if (!min.isFinite() || !max.isFinite() || min.compareTo(max) > 0) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "bounds must be finite, and the lower must not exceed the upper");
    }
    int scale = Math.max(min.decimal().scale(), max.decimal().scale());
    BigInteger span = unscaled(max, scale).subtract(unscaled(min, scale));
    BigInteger step;
    do {
      step = new BigInteger(span.bitLength(), ThreadLocalRandom.current());
    } while (step.compareTo(span) > 0);
    return Numeric.of(new BigDecimal(unscaled(min, scale).add(step), scale));
  }

  static double randomNormal(double mean, double deviation) {
    return mean + deviation * ThreadLocalRandom.current().nextGaussian();
  }
}
