package dev.gannet.pgwire.value;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.functions.arithmetic.Numerics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/**
 * A binary numeric is all 16-bit words: the number of digits in base 10,000, the power of that base
 * that the first stands for, the sign, the display scale, and the digits without zeros at either
 * end.
 */
final class BinaryNumeric {
  private static final int HEADER_BYTES = 4 * Short.BYTES;
  private static final int BASE = 10_000;
  private static final int BASE_DIGITS = 4;

  private static final int POSITIVE = 0x0000;
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xc000;
  private static final int INFINITY = 0xd000;
  private static final int MINUS_INFINITY = 0xf000;

  /** PostgreSQL reads a scale from the bits that mark an infinity, and sends it. */
  private static final int INFINITY_SCALE = 0x20;

  private BinaryNumeric() {}

  static void write(FlatVector vector, int row, ByteSink out) {
    if (vector instanceof Decimal64Vector narrow) {
      long unscaled = narrow.unscaled().values()[row];
      int padding = Math.floorMod(-narrow.scale(), BASE_DIGITS);
      if (Decimals.canScaleUp(unscaled, padding) && unscaled != Long.MIN_VALUE) {
        long aligned = unscaled * Decimals.powerOfTen(padding);
        write(aligned, (narrow.scale() + padding) / BASE_DIGITS, narrow.displayScale(row), out);
        return;
      }
    }
    Numeric value = (Numeric) requireNonNull(vector.get(row));
    switch (value.kind()) {
      case FINITE -> write(value.decimal(), out);
      case NAN -> putHeader(0, 0, NAN, 0, out);
      case INFINITY -> putHeader(0, 0, INFINITY, INFINITY_SCALE, out);
      case MINUS_INFINITY -> putHeader(0, 0, MINUS_INFINITY, INFINITY_SCALE, out);
    }
  }

  /** Writes {@code aligned / BASE^places}. */
  private static void write(long aligned, int places, int displayScale, ByteSink out) {
    long digits = Math.abs(aligned);
    int lowest = aligned == 0 ? 1 : -places;
    for (; digits != 0 && digits % BASE == 0; digits /= BASE) {
      lowest++;
    }
    int count = 0;
    for (long rest = digits; rest != 0; rest /= BASE) {
      count++;
    }
    putHeader(count, lowest + count - 1, aligned < 0 ? NEGATIVE : POSITIVE, displayScale, out);
    for (int i = count - 1; i >= 0; i--) {
      BinaryWireCodec.put(digits / Decimals.powerOfTen(i * BASE_DIGITS) % BASE, Short.BYTES, out);
    }
  }

  private static void write(BigDecimal value, ByteSink out) {
    if (value.signum() == 0) {
      putHeader(0, 0, POSITIVE, value.scale(), out);
      return;
    }
    int places = Math.ceilDiv(value.scale(), BASE_DIGITS);
    String decimal = value.abs().movePointRight(places * BASE_DIGITS).toBigInteger().toString();
    String digits = "0".repeat(Math.floorMod(-decimal.length(), BASE_DIGITS)) + decimal;
    int end = digits.length();
    while (digits.startsWith("0000", end - BASE_DIGITS)) {
      end -= BASE_DIGITS;
    }
    int weight = digits.length() / BASE_DIGITS - places - 1;
    putHeader(
        end / BASE_DIGITS, weight, value.signum() < 0 ? NEGATIVE : POSITIVE, value.scale(), out);
    for (int at = 0; at < end; at += BASE_DIGITS) {
      BinaryWireCodec.put(Integer.parseInt(digits, at, at + BASE_DIGITS, 10), Short.BYTES, out);
    }
  }

  private static void putHeader(int count, int weight, int sign, int displayScale, ByteSink out) {
    BinaryWireCodec.put(count, Short.BYTES, out);
    BinaryWireCodec.put(weight, Short.BYTES, out);
    BinaryWireCodec.put(sign, Short.BYTES, out);
    BinaryWireCodec.put(displayScale, Short.BYTES, out);
  }

  static Numeric read(ByteBuffer in) {
    int count = in.remaining() < HEADER_BYTES ? 0 : in.getChar(in.position());
    BinaryWireCodec.requireRemaining(in, HEADER_BYTES + count * Short.BYTES);
    in.position(in.position() + Short.BYTES);
    int weight = in.getShort();
    int sign = in.getChar();
    int displayScale = in.getChar();
    if (displayScale > Numerics.MAX_FRACTION_DIGITS) {
      throw invalid("scale");
    }
    // Digits that the display scale hides are cut, not rounded.
    BigDecimal magnitude =
        new BigDecimal(digits(in, count), (count - 1 - weight) * BASE_DIGITS)
            .setScale(displayScale, RoundingMode.DOWN);
    return switch (sign) {
      case POSITIVE -> Numeric.of(magnitude);
      case NEGATIVE -> Numeric.of(magnitude.negate());
      case NAN -> Numeric.NAN;
      case INFINITY -> Numeric.INFINITY;
      case MINUS_INFINITY -> Numeric.MINUS_INFINITY;
      default -> throw invalid("sign");
    };
  }

  /** Joins halves, since adding one digit at a time would take quadratic time. */
  private static BigInteger digits(ByteBuffer in, int count) {
    if (count > 1) {
      BigInteger high = digits(in, count - count / 2);
      return high.multiply(BigInteger.valueOf(BASE).pow(count / 2)).add(digits(in, count / 2));
    }
    int digit = count == 0 ? 0 : in.getChar();
    if (digit >= BASE) {
      throw invalid("digit");
    }
    return BigInteger.valueOf(digit);
  }

  private static SqlError invalid(String part) {
    return SqlError.of(
        SqlState.INVALID_BINARY_REPRESENTATION, "invalid %s in external \"numeric\" value", part);
  }
}
