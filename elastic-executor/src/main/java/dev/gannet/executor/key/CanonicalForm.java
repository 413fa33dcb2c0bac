package dev.gannet.executor.key;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.compare.ComparisonKeys;
import java.math.BigDecimal;
import java.nio.ByteBuffer;

/** Gives equal values one spelling: a word where one holds it, and otherwise bytes. */
final class CanonicalForm {
  /** The word of a numeric that needs bytes. No other word has all its low bits set. */
  static final long NO_WORD = -1;

  /** A numeric's word is its digits without trailing zeros, above this many bits of scale. */
  static final int SCALE_BITS = 6;

  private CanonicalForm() {}

  static long ofDouble(double value) {
    return Double.doubleToLongBits(value + 0.0);
  }

  /** The word of a numeric that is not NULL, or {@link #NO_WORD}. */
  static long ofNumeric(FlatVector numerics, int row) {
    if (numerics instanceof Decimal64Vector narrow) {
      return ofDecimal(narrow.unscaled().values()[row], narrow.scale());
    }
    Numeric value = (Numeric) requireNonNull(numerics.get(row));
    BigDecimal shortest = shortest(value);
    if (!value.isFinite()
        || shortest.scale() > Decimals.MAX_SCALE
        || shortest.unscaledValue().bitLength() > 63) {
      return NO_WORD;
    }
    return ofDecimal(shortest.unscaledValue().longValue(), shortest.scale());
  }

  private static long ofDecimal(long unscaled, int scale) {
    long digits = unscaled;
    int places = scale;
    while (places > 0 && digits % 10 == 0) {
      digits /= 10;
      places--;
    }
    long shifted = digits << SCALE_BITS;
    return shifted >> SCALE_BITS == digits ? shifted | places : NO_WORD;
  }

  static byte[] bytesOfNumeric(FlatVector numerics, int row) {
    Numeric value = (Numeric) requireNonNull(numerics.get(row));
    BigDecimal shortest = shortest(value);
    byte[] digits = shortest.unscaledValue().toByteArray();
    return ByteBuffer.allocate(5 + digits.length)
        .put((byte) value.kind().ordinal())
        .putInt(shortest.scale())
        .put(digits)
        .array();
  }

  private static BigDecimal shortest(Numeric value) {
    return Numeric.of(value.decimal().stripTrailingZeros()).decimal();
  }

  /** The bytes of text or of intervals. */
  static BytesVector bytesOf(FlatVector values, SqlType type, Scratch scratch) {
    if (values instanceof BytesVector text) {
      return ComparisonKeys.of(text, type, scratch);
    }
    IntervalVector intervals = (IntervalVector) values;
    int size = intervals.size();
    ByteBuffer data = ByteBuffer.wrap(scratch.bytes(16 * size));
    int[] starts = scratch.ints(size);
    int[] lengths = scratch.ints(size);
    for (int i = 0; i < size; i++) {
      starts[i] = data.position();
      lengths[i] = 16;
      long micros = intervals.micros()[i];
      data.putLong(Interval.wholeDays(intervals.months()[i], intervals.days()[i], micros))
          .putLong(Interval.microsOfDay(micros));
    }
    return new BytesVector(data.array(), starts, lengths, intervals.nulls(), size);
  }
}
