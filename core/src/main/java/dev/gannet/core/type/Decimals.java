package dev.gannet.core.type;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** Scaled integers of 64 and 128 bits, the fast forms of {@code numeric}. */
public final class Decimals {
  /** The largest power of ten that a {@code long} holds. */
  public static final int MAX_LONG_DIGITS = 18;

  /** The largest scale of a scaled form. */
  public static final int MAX_SCALE = 38;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(MAX_LONG_DIGITS + 1).toArray();

  private Decimals() {}

  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  /** Whether {@code value * 10^digits} fits in a {@code long}. */
  public static boolean canScaleUp(long value, int digits) {
    if (digits > MAX_LONG_DIGITS) {
      return false;
    }
    return Math.multiplyHigh(value, POWERS[digits]) == (value * POWERS[digits]) >> 63;
  }

  /** The two's complement 128-bit integer with these halves. */
  public static BigInteger toBigInteger(long high, long low) {
    if (high == low >> 63) {
      return BigInteger.valueOf(low);
    }
    return new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
  }
}
