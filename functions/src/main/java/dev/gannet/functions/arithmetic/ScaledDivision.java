package dev.gannet.functions.arithmetic;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * Divides 64-bit decimals without objects. Each quotient has a display scale of its own and 16
 * digits or more, so the results often need 128 bits.
 */
final class ScaledDivision {
  private ScaledDivision() {}

  /** The quotients, or {@code null} when an operand or a result needs a wider form. */
  static @Nullable FlatVector divide(Vector left, Vector right, Scratch scratch) {
    if (!(left.flatten(scratch) instanceof Decimal64Vector dividends)
        || !(right.flatten(scratch) instanceof Decimal64Vector divisors)) {
      return null;
    }
    int rows = dividends.size();
    boolean[] nulls = Nulls.union(dividends.nulls(), divisors.nulls(), rows, scratch);
    byte[] shown = scratch.bytes(rows);
    int scale = 0;
    int smallest = Decimals.MAX_SCALE;
    for (int i = 0; i < rows; i++) {
      if (nulls == null || !nulls[i]) {
        int digits = displayScale(dividends, divisors, i);
        shown[i] = (byte) digits;
        scale = Math.max(scale, digits);
        smallest = Math.min(smallest, digits);
      }
    }
    if (scale > Decimals.MAX_SCALE) {
      return null;
    }
    long[] high = scratch.longs(rows);
    long[] low = scratch.longs(rows);
    Int128 quotient = new Int128();
    for (int i = 0; i < rows; i++) {
      if (nulls == null || !nulls[i]) {
        long dividend = dividends.unscaled().values()[i];
        long divisor = divisors.unscaled().values()[i];
        int shift = shown[i] - dividends.scale() + divisors.scale();
        if (!divideShifted(dividend, shift, divisor, quotient)
            || !quotient.scaleUp(scale - shown[i])) {
          return null;
        }
        high[i] = quotient.high();
        low[i] = quotient.low();
      }
    }
    return WideDecimals.narrowed(
        new Decimal128Vector(high, low, scale, smallest < scale ? shown : null, nulls, rows));
  }

  /** The quotient's display scale; one that no scaled form has, if an operand has no magnitude. */
  private static int displayScale(Decimal64Vector dividends, Decimal64Vector divisors, int row) {
    long dividend = Math.abs(dividends.unscaled().values()[row]);
    long divisor = Math.abs(divisors.unscaled().values()[row]);
    if (divisor == 0) {
      throw ArithmeticErrors.divisionByZero();
    } else if (dividend < 0 || divisor < 0) {
      return Integer.MAX_VALUE;
    }
    int leftWeight = weight(dividend, dividends.scale());
    int rightWeight = weight(divisor, divisors.scale());
    return Numerics.quotientScale(
        leftWeight - rightWeight,
        leadingGroup(dividend, dividends.scale(), leftWeight)
            <= leadingGroup(divisor, divisors.scale(), rightWeight),
        Math.max(dividends.displayScale(row), divisors.displayScale(row)));
  }

  private static int weight(long magnitude, int scale) {
    return magnitude == 0 ? 0 : Math.floorDiv(digits(magnitude) - scale - 1, Numerics.GROUP_DIGITS);
  }

  private static long leadingGroup(long magnitude, int scale, int weight) {
    if (magnitude == 0) {
      return 0;
    }
    int dropped = scale + weight * Numerics.GROUP_DIGITS;
    return dropped >= 0
        ? magnitude / Decimals.powerOfTen(dropped)
        : magnitude * Decimals.powerOfTen(-dropped);
  }

  private static int digits(long magnitude) {
    // 1233 / 4096 is just under log10(2), so the estimate is right or one short.
    int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >> 12;
    return magnitude >= Decimals.powerOfTen(estimate) ? estimate + 1 : estimate;
  }

  /**
   * Sets the quotient to {@code dividend * 10^shift / divisor}, rounded half away from zero. It is
   * long division, bringing down as many zeros at a time as fit beside a remainder.
   */
  private static boolean divideShifted(long dividend, int shift, long divisor, Int128 quotient) {
    long by = Math.abs(divisor);
    int step = Decimals.MAX_LONG_DIGITS - digits(by);
    if (step <= 0 || shift < -Decimals.MAX_LONG_DIGITS) {
      return false;
    }
    // A negative shift only drops zeros that lie beyond the dividend's display scale.
    long magnitude = Math.abs(shift < 0 ? dividend / Decimals.powerOfTen(-shift) : dividend);
    quotient.set(magnitude / by);
    long remainder = magnitude % by;
    for (int left = shift; left > 0; left -= step) {
      int digits = Math.min(left, step);
      remainder *= Decimals.powerOfTen(digits);
      if (!quotient.scaleUp(digits) || !quotient.add(0, remainder / by)) {
        return false;
      }
      remainder %= by;
    }
    boolean fits = quotient.add(0, remainder * 2 >= by ? 1 : 0);
    if ((dividend ^ divisor) < 0) {
      quotient.negate();
    }
    return fits;
  }
}
