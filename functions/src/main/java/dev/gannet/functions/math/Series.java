package dev.gannet.functions.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/**
 * Logarithms and powers of decimals, to a number of significant digits. The series are summed in
 * binary fixed point, where rounding is a shift and not, as in {@code BigDecimal}, a division.
 */
final class Series {
  /** Covers the digits that reducing an argument, and undoing that, can lose. */
  private static final int GUARD_DIGITS = 22;

  private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);

  /** Enough for all but results with unusually many digits. */
  private static final int KNOWN_BITS = 512;

  private static final BigInteger LN_2 = lnNearOne(one(KNOWN_BITS + 1), KNOWN_BITS);

  private Series() {}

  /** The power of ten of the leading digit. */
  static int magnitude(BigDecimal value) {
    return value.precision() - value.scale() - 1;
  }

  /** Takes a positive value apart as {@code m * 2^k}, with {@code m} between 1/2 and 2. */
  static BigDecimal ln(BigDecimal value, int digits) {
    // Near 1 the logarithm starts with as many zeros as the difference does.
    int bits = bits(digits + Math.max(-magnitude(value.subtract(BigDecimal.ONE)), 0));
    BigInteger unit = BigInteger.TEN.pow(value.scale());
    int k = value.unscaledValue().bitLength() - unit.bitLength();
    BigInteger m = value.unscaledValue().shiftLeft(bits - k).divide(unit);
    return toDecimal(lnNearOne(m, bits).add(ln2(bits).multiply(BigInteger.valueOf(k))), bits);
  }

  /** Sums {@code 2 atanh((m - 1) / (m + 1))}. */
  private static BigInteger lnNearOne(BigInteger m, int bits) {
    BigInteger ratio = m.subtract(one(bits)).shiftLeft(bits).divide(m.add(one(bits)));
    BigInteger square = ratio.multiply(ratio).shiftRight(bits);
    BigInteger sum = BigInteger.ZERO;
    BigInteger power = ratio.abs();
    for (int n = 1; power.signum() > 0; n += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(n)));
      power = power.multiply(square).shiftRight(bits);
    }
    return sum.multiply(BigInteger.valueOf(2L * ratio.signum()));
  }

  private static BigInteger ln2(int bits) {
    return bits <= KNOWN_BITS ? LN_2.shiftRight(KNOWN_BITS - bits) : lnNearOne(one(bits + 1), bits);
  }

  /** Takes a value of modest size apart as {@code r + k ln 2}, and sums Taylor's series on r. */
  static BigDecimal exp(BigDecimal value, int digits) {
    int bits = bits(digits);
    int k = (int) Math.rint(value.doubleValue() / Math.log(2));
    BigInteger fixed = value.multiply(new BigDecimal(one(bits))).toBigInteger();
    BigInteger r = fixed.subtract(ln2(bits).multiply(BigInteger.valueOf(k)));
    BigInteger sum = BigInteger.ZERO;
    BigInteger term = one(bits);
    for (int n = 1; term.signum() != 0; n++) {
      sum = sum.add(term);
      term = term.multiply(r).shiftRight(bits).divide(BigInteger.valueOf(n));
    }
    return toDecimal(sum, bits - k);
  }

  /** By repeated squaring. {@code BigDecimal.pow} takes too few exponents. */
  static BigDecimal power(BigDecimal base, long exponent, int digits) {
    MathContext context = new MathContext(Math.max(digits, 0) + GUARD_DIGITS);
    BigDecimal result = BigDecimal.ONE;
    for (long bit = Long.highestOneBit(Math.abs(exponent)); bit > 0; bit >>= 1) {
      result = result.multiply(result, context);
      if ((Math.abs(exponent) & bit) != 0) {
        result = result.multiply(base, context);
      }
    }
    return exponent < 0 ? BigDecimal.ONE.divide(result, context) : result;
  }

  private static int bits(int digits) {
    return (int) ((Math.max(digits, 0) + GUARD_DIGITS) * BITS_PER_DIGIT);
  }

  private static BigInteger one(int bits) {
    return BigInteger.ONE.shiftLeft(bits);
  }

  private static BigDecimal toDecimal(BigInteger fixed, int bits) {
    int scale = (int) (Math.max(bits, 0) / BITS_PER_DIGIT);
    return new BigDecimal(fixed.multiply(BigInteger.TEN.pow(scale)).shiftRight(bits), scale);
  }
}
