package dev.gannet.functions.math;

import dev.gannet.core.type.Numeric;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.Numerics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Roots, powers and logarithms of numerics. PostgreSQL estimates a result's size and gives it 16
 * significant digits by that estimate, but never fewer places than an argument has. The estimates
 * here are as rough as its own, since they decide the scale.
 */
public final class NumericMath {
  private static final int SIGNIFICANT_DIGITS = 16;
  private static final int MAX_SCALE = 1000;

  /** From this magnitude on, {@code e^x} overflows or is taken for zero. */
  private static final int MAX_EXPONENT = 6000;

  private static final double LOG10_OF_E = 0.434294481903252;
  private static final BigDecimal TENTH = BigDecimal.valueOf(1, 1);
  private static final Numeric ZERO = Numeric.of(0, 0);
  private static final Numeric ONE = Numeric.of(1, 0);

  private NumericMath() {}

  static Numeric sqrt(Numeric value) {
    MathErrors.checkSquareRoot(Numerics.standIn(value));
    if (!value.isFinite()) {
      return value;
    }
    BigDecimal x = value.decimal();
    int scale = scale(Numerics.weight(x) * 2 + 1, x.scale());
    // One more digit, cut off, is all that rounding half up needs.
    BigInteger root = x.movePointRight(2 * (scale + 1)).toBigInteger().sqrt();
    return rounded(new BigDecimal(root, scale + 1), scale);
  }

  static Numeric exp(Numeric value) {
    if (!value.isFinite()) {
      return value.kind() == Numeric.Kind.MINUS_INFINITY ? ZERO : value;
    }
    BigDecimal x = value.decimal();
    return exponential(x, scale(x.doubleValue() * LOG10_OF_E, x.scale()));
  }

  private static Numeric exponential(BigDecimal x, int scale) {
    double estimate = x.doubleValue();
    if (estimate >= MAX_EXPONENT) {
      throw ArithmeticErrors.numericOverflow();
    }
    return estimate <= -MAX_EXPONENT
        ? Numeric.of(0, scale)
        : rounded(Series.exp(x, scale + (int) (estimate * LOG10_OF_E)), scale);
  }

  static Numeric ln(Numeric value) {
    MathErrors.checkLogarithm(Numerics.standIn(value));
    if (!value.isFinite()) {
      return value;
    }
    BigDecimal x = value.decimal();
    int magnitude = magnitudeOfLn(x);
    int scale = scale(magnitude, x.scale());
    return rounded(Series.ln(x, scale + magnitude), scale);
  }

  static Numeric log10(Numeric value) {
    return log(Numeric.of(10, 0), value);
  }

  static Numeric log(Numeric base, Numeric value) {
    if (base.kind() == Numeric.Kind.NAN || value.kind() == Numeric.Kind.NAN) {
      return Numeric.NAN;
    }
    MathErrors.checkLogarithm(Numerics.standIn(base));
    MathErrors.checkLogarithm(Numerics.standIn(value));
    if (!base.isFinite()) {
      return value.isFinite() ? ZERO : Numeric.NAN;
    } else if (!value.isFinite()) {
      return value;
    } else if (base.compareTo(ONE) == 0) {
      throw ArithmeticErrors.divisionByZero();
    }
    int magnitude = magnitudeOfLn(value.decimal()) - magnitudeOfLn(base.decimal());
    int scale = scale(magnitude, Math.max(base.decimal().scale(), value.decimal().scale()));
    int digits = scale + magnitude;
    return Numerics.checked(
        Series.ln(value.decimal(), digits)
            .divide(Series.ln(base.decimal(), digits), scale, RoundingMode.HALF_UP));
  }

  public static Numeric power(Numeric base, Numeric exponent) {
    BigDecimal x = base.decimal();
    BigDecimal y = exponent.decimal();
    BigInteger whole = y.toBigInteger();
    boolean fractional = y.compareTo(new BigDecimal(whole)) != 0;
    MathErrors.checkPower(Numerics.standIn(base), Numerics.standIn(exponent), fractional);
    if (!base.isFinite() || !exponent.isFinite()) {
      return specialPower(base, exponent, whole.testBit(0));
    } else if (!fractional && whole.bitLength() < Integer.SIZE) {
      return wholePower(x, whole.intValue(), Math.max(x.scale(), y.scale()));
    } else if (x.signum() == 0) {
      return Numeric.of(0, SIGNIFICANT_DIGITS);
    }
    Numeric magnitude = positivePower(x.abs(), y);
    return x.signum() < 0 && whole.testBit(0)
        ? Numeric.of(magnitude.decimal().negate())
        : magnitude;
  }

  /** Doubles give the answer from just a sign, which side of 1 the base is on, and oddness. */
  private static Numeric specialPower(Numeric base, Numeric exponent, boolean odd) {
    int side = base.decimal().abs().compareTo(BigDecimal.ONE);
    double result =
        FloatMath.power(
            Math.scalb(Numerics.standIn(base), side), Numerics.standIn(exponent) * (odd ? 1 : 2));
    return result == 1 ? ONE : Numerics.special(result);
  }

  private static Numeric wholePower(BigDecimal base, int exponent, int argumentScale) {
    double magnitude = base.signum() == 0 ? 0 : exponent * roughLog10(base, 4);
    if (magnitude > Numerics.MAX_INTEGER_DIGITS) {
      throw ArithmeticErrors.numericOverflow();
    } else if (magnitude + 1 < -MAX_SCALE) {
      return Numeric.of(0, MAX_SCALE);
    }
    int scale = scale(magnitude, argumentScale);
    return rounded(Series.power(base, exponent, scale + (int) magnitude), scale);
  }

  private static Numeric positivePower(BigDecimal base, BigDecimal exponent) {
    int roughScale = Math.max(8 - magnitudeOfLn(base), 0);
    double estimate =
        Series.ln(base, 8)
            .setScale(roughScale, RoundingMode.HALF_UP)
            .multiply(exponent)
            .setScale(roughScale, RoundingMode.HALF_UP)
            .doubleValue();
    double magnitude = Math.clamp(estimate, -MAX_EXPONENT, MAX_EXPONENT) * LOG10_OF_E;
    int scale = scale(magnitude, Math.max(base.scale(), exponent.scale()));
    return exponential(Series.ln(base, scale + (int) magnitude).multiply(exponent), scale);
  }

  /** The quotient without its fraction. */
  static Numeric div(Numeric left, Numeric right) {
    if (!left.isFinite() || !right.isFinite() || right.decimal().signum() == 0) {
      return Numerics.divide(left, right);
    }
    return Numerics.checked(left.decimal().divide(right.decimal(), 0, RoundingMode.DOWN));
  }

  /** About the power of ten of the leading digit of a positive value's logarithm. */
  private static int magnitudeOfLn(BigDecimal value) {
    BigDecimal excess = value.subtract(BigDecimal.ONE);
    if (excess.abs().compareTo(TENTH) <= 0) {
      return excess.signum() == 0 ? 0 : Series.magnitude(excess);
    }
    return (int) Math.log10(Math.abs(roughLog10(value, 2) * Math.log(10)));
  }

  /** The logarithm of a magnitude that is cut to at most some leading digits in base 10,000. */
  private static double roughLog10(BigDecimal value, int groups) {
    int lowest = Math.floorDiv(-value.stripTrailingZeros().scale(), Numerics.GROUP_DIGITS);
    int shift = Math.max(Numerics.weight(value) - groups + 1, lowest) * Numerics.GROUP_DIGITS;
    return Math.log10(value.abs().scaleByPowerOfTen(-shift).toBigInteger().doubleValue()) + shift;
  }

  private static int scale(double magnitude, int argumentScale) {
    return Math.clamp(
        Math.max(SIGNIFICANT_DIGITS - (long) (int) magnitude, argumentScale), 0, MAX_SCALE);
  }

  private static Numeric rounded(BigDecimal value, int scale) {
    return Numerics.checked(value.setScale(scale, RoundingMode.HALF_UP));
  }
}
