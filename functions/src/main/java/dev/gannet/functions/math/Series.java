package dev.gannet.functions.math;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Logarithms and powers of decimals, to a number of significant digits. */
final class Series {
  /** Covers the digits that reducing an argument, and undoing that, can lose. */
  private static final int GUARD_DIGITS = 25;

  /** Below this, each term of a series gains at least two digits. */
  private static final BigDecimal SMALL = BigDecimal.valueOf(1, 2);

  private Series() {}

  private static MathContext context(int digits) {
    return new MathContext(Math.max(digits, 0) + GUARD_DIGITS, RoundingMode.HALF_EVEN);
  }

  /** The power of ten of the leading digit. */
  static int magnitude(BigDecimal value) {
    return value.precision() - value.scale() - 1;
  }

  /** Takes square roots until the value is near 1, then sums {@code 2 atanh((x - 1) / (x + 1))}. */
  static BigDecimal ln(BigDecimal value, int digits) {
    MathContext context = context(digits);
    BigDecimal x = value;
    int doublings = 1;
    for (; x.subtract(BigDecimal.ONE).abs().compareTo(SMALL) > 0; doublings++) {
      x = x.round(context).sqrt(context);
    }
    BigDecimal power = x.subtract(BigDecimal.ONE).divide(x.add(BigDecimal.ONE), context);
    BigDecimal square = power.multiply(power, context);
    BigDecimal sum = power;
    for (int n = 3; matters(power, sum, context); n += 2) {
      power = power.multiply(square, context);
      sum = sum.add(power.divide(BigDecimal.valueOf(n), context), context);
    }
    return sum.multiply(BigDecimal.TWO.pow(doublings));
  }

  /** Halves the value until it is small, sums Taylor's series, and squares back. */
  static BigDecimal exp(BigDecimal value, int digits) {
    MathContext context = context(digits);
    BigDecimal x = value;
    int halvings = 0;
    for (; x.abs().compareTo(SMALL) > 0; halvings++) {
      x = x.divide(BigDecimal.TWO, context);
    }
    BigDecimal term = BigDecimal.ONE;
    BigDecimal sum = BigDecimal.ONE;
    for (int n = 1; matters(term, sum, context); n++) {
      term = term.multiply(x, context).divide(BigDecimal.valueOf(n), context);
      sum = sum.add(term, context);
    }
    return power(sum, 1L << halvings, digits);
  }

  /** By repeated squaring. {@code BigDecimal.pow} takes too few exponents. */
  static BigDecimal power(BigDecimal base, long exponent, int digits) {
    MathContext context = context(digits);
    BigDecimal result = BigDecimal.ONE;
    for (long bit = Long.highestOneBit(Math.abs(exponent)); bit > 0; bit >>= 1) {
      result = result.multiply(result, context);
      if ((Math.abs(exponent) & bit) != 0) {
        result = result.multiply(base, context);
      }
    }
    return exponent < 0 ? BigDecimal.ONE.divide(result, context) : result;
  }

  private static boolean matters(BigDecimal term, BigDecimal sum, MathContext context) {
    return term.signum() != 0 && magnitude(term) >= magnitude(sum) - context.getPrecision();
  }
}
