package dev.gannet.functions.arithmetic;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** PostgreSQL's arithmetic on single numerics, to the digit. */
public final class Numerics {
  /** The most digits that a numeric has before its point. */
  public static final int MAX_INTEGER_DIGITS = 131_072;

  /** The most digits that a numeric has after its point. */
  public static final int MAX_FRACTION_DIGITS = 16_383;

  /** PostgreSQL holds numerics in base 10,000, and that shows in the scale of a quotient. */
  public static final int GROUP_DIGITS = 4;

  private static final int MIN_QUOTIENT_DIGITS = 16;
  private static final int MAX_QUOTIENT_SCALE = 1000;
  private static final Numeric ZERO = Numeric.of(BigDecimal.ZERO);

  private Numerics() {}

  /** The numeric with this value, or an error if it has too many digits before its point. */
  public static Numeric checked(BigDecimal value) {
    if (value.signum() != 0 && (long) value.precision() - value.scale() > MAX_INTEGER_DIGITS) {
      throw ArithmeticErrors.numericOverflow();
    }
    return Numeric.of(value);
  }

  public static Numeric add(Numeric left, Numeric right) {
    if (left.isFinite() && right.isFinite()) {
      return checked(left.decimal().add(right.decimal()));
    }
    return special(standIn(left) + standIn(right));
  }

  public static Numeric subtract(Numeric left, Numeric right) {
    if (left.isFinite() && right.isFinite()) {
      return checked(left.decimal().subtract(right.decimal()));
    }
    return special(standIn(left) - standIn(right));
  }

  public static Numeric multiply(Numeric left, Numeric right) {
    if (left.isFinite() && right.isFinite()) {
      BigDecimal product = left.decimal().multiply(right.decimal());
      return checked(
          product.setScale(Math.min(product.scale(), MAX_FRACTION_DIGITS), RoundingMode.HALF_UP));
    }
    return special(standIn(left) * standIn(right));
  }

  public static Numeric divide(Numeric left, Numeric right) {
    checkDivisor(left, right);
    if (!left.isFinite() || !right.isFinite()) {
      return special(standIn(left) / standIn(right));
    }
    BigDecimal dividend = left.decimal();
    BigDecimal divisor = right.decimal();
    int scale =
        quotientScale(
            weight(dividend) - weight(divisor),
            leadingGroup(dividend) <= leadingGroup(divisor),
            Math.max(dividend.scale(), divisor.scale()));
    return checked(dividend.divide(divisor, scale, RoundingMode.HALF_UP));
  }

  /**
   * The digits after the point of a quotient.
   *
   * @param weightDifference how many base-10,000 places the dividend starts above the divisor
   * @param startsNoHigher whether its leading base-10,000 digit is at most the divisor's
   * @param displayScale the larger display scale of the two
   */
  static int quotientScale(int weightDifference, boolean startsNoHigher, int displayScale) {
    int weight = weightDifference - (startsNoHigher ? 1 : 0);
    int scale = Math.max(MIN_QUOTIENT_DIGITS - weight * GROUP_DIGITS, displayScale);
    return Math.min(scale, MAX_QUOTIENT_SCALE);
  }

  /** The power of 10,000 that the leading digit in that base stands for. */
  public static int weight(BigDecimal value) {
    return value.signum() == 0
        ? 0
        : Math.floorDiv(value.precision() - value.scale() - 1, GROUP_DIGITS);
  }

  private static int leadingGroup(BigDecimal value) {
    return value.abs().scaleByPowerOfTen(-GROUP_DIGITS * weight(value)).intValue();
  }

  public static Numeric modulo(Numeric left, Numeric right) {
    checkDivisor(left, right);
    if (!left.isFinite() || right.kind() == Numeric.Kind.NAN) {
      return Numeric.NAN;
    } else if (!right.isFinite()) {
      return left;
    }
    int scale = Math.max(left.decimal().scale(), right.decimal().scale());
    BigInteger dividend = left.decimal().setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    BigInteger divisor = right.decimal().setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    return Numeric.of(new BigDecimal(dividend.remainder(divisor), scale));
  }

  private static void checkDivisor(Numeric left, Numeric right) {
    if (standIn(right) == 0 && left.kind() != Numeric.Kind.NAN) {
      throw ArithmeticErrors.divisionByZero();
    }
  }

  public static Numeric abs(Numeric value) {
    return standIn(value) < 0 ? subtract(ZERO, value) : value;
  }

  public static Numeric sign(Numeric value) {
    return value.kind() == Numeric.Kind.NAN
        ? value
        : Numeric.of((long) Math.signum(standIn(value)), 0);
  }

  /** Rounds to a number of digits after the point, or before it if negative. */
  public static Numeric rescale(Numeric value, int scale, RoundingMode mode) {
    if (!value.isFinite()) {
      return value;
    }
    int limited = Math.clamp(scale, -MAX_INTEGER_DIGITS - 1, MAX_FRACTION_DIGITS);
    return checked(value.decimal().setScale(limited, mode));
  }

  /** Rounds to a {@code numeric(precision, scale)}, or fails if the value is too large for it. */
  public static Numeric fit(Numeric value, int precision, int scale) {
    if (value.kind() == Numeric.Kind.NAN) {
      return value;
    } else if (!value.isFinite()) {
      throw fieldOverflow(precision, scale, "cannot hold an infinite value");
    }
    BigDecimal rounded = value.decimal().setScale(scale, RoundingMode.HALF_UP);
    if (rounded.precision() > precision) {
      String limit = precision == scale ? "1" : "10^" + (precision - scale);
      throw fieldOverflow(precision, scale, "must round to an absolute value less than " + limit);
    }
    return Numeric.of(rounded);
  }

  private static SqlError fieldOverflow(int precision, int scale, String rule) {
    return SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "numeric field overflow")
        .detail("A field with precision %d, scale %d %s.", precision, scale, rule);
  }

  /** NaN and the infinities follow the rules of floats, for which only a value's sign matters. */
  public static double standIn(Numeric value) {
    return switch (value.kind()) {
      case FINITE -> value.decimal().signum();
      case NAN -> Double.NaN;
      case INFINITY -> Double.POSITIVE_INFINITY;
      case MINUS_INFINITY -> Double.NEGATIVE_INFINITY;
    };
  }

  /** The numeric for a result of stand-ins that is NaN, zero or infinite. */
  public static Numeric special(double result) {
    if (Double.isNaN(result)) {
      return Numeric.NAN;
    } else if (result == 0) {
      return ZERO;
    }
    return result > 0 ? Numeric.INFINITY : Numeric.MINUS_INFINITY;
  }
}
