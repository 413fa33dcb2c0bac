package dev.gannet.functions.arithmetic;

import dev.gannet.core.type.Decimals;

/**
 * A signed 128-bit register, changed in place so that one serves a whole loop. An operation gives
 * false when it overflows, and leaves the register meaningless.
 */
public final class Int128 {
  private long high;
  private long low;

  public long high() {
    return high;
  }

  public long low() {
    return low;
  }

  public Int128 set(long high, long low) {
    this.high = high;
    this.low = low;
    return this;
  }

  public Int128 set(long value) {
    return set(value >> 63, value);
  }

  public boolean add(long otherHigh, long otherLow) {
    long before = high;
    low += otherLow;
    high += otherHigh + (Long.compareUnsigned(low, otherLow) < 0 ? 1 : 0);
    return ((before ^ high) & (otherHigh ^ high)) >= 0;
  }

  boolean subtract(long otherHigh, long otherLow) {
    long before = high;
    high -= otherHigh + (Long.compareUnsigned(low, otherLow) < 0 ? 1 : 0);
    low -= otherLow;
    return ((before ^ otherHigh) & (before ^ high)) >= 0;
  }

  boolean multiply(long otherHigh, long otherLow) {
    if (high == low >> 63 && otherHigh == otherLow >> 63) {
      set(Math.multiplyHigh(low, otherLow), low * otherLow);
      return true;
    }
    boolean negative = (high ^ otherHigh) < 0;
    if (high < 0) {
      negate();
    }
    boolean fits =
        otherHigh < 0
            ? multiplyMagnitudes(negatedHigh(otherHigh, otherLow), -otherLow)
            : multiplyMagnitudes(otherHigh, otherLow);
    if (negative) {
      negate();
    }
    return fits;
  }

  private boolean multiplyMagnitudes(long otherHigh, long otherLow) {
    if (high != 0 && otherHigh != 0) {
      return false;
    }
    long upper = high | otherHigh;
    long factor = high != 0 ? otherLow : low;
    long cross = upper * factor;
    long carried = Math.unsignedMultiplyHigh(low, otherLow);
    set(cross + carried, low * otherLow);
    return Math.unsignedMultiplyHigh(upper, factor) == 0 && (cross | carried | high) >= 0;
  }

  /** Multiplies by {@code 10^digits}. */
  public boolean scaleUp(int digits) {
    for (int left = digits; left > 0; left -= Decimals.MAX_LONG_DIGITS) {
      if (!multiply(0, Decimals.powerOfTen(Math.min(left, Decimals.MAX_LONG_DIGITS)))) {
        return false;
      }
    }
    return true;
  }

  void negate() {
    set(negatedHigh(high, low), -low);
  }

  private static long negatedHigh(long high, long low) {
    return low == 0 ? -high : ~high;
  }
}
