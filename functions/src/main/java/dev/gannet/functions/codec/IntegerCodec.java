package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;

/** Integers of any width. */
final class IntegerCodec implements TextCodec {
  private final SqlType type;
  private final int bits;
  private final long max;

  IntegerCodec(SqlType type) {
    this.type = type;
    this.bits = type.kind().wireLength() * Byte.SIZE;
    this.max = Long.MAX_VALUE >> (Long.SIZE - bits);
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    int sign = length > 0 && data[start] == '-' ? 1 : 0;
    int count = length - sign;
    long magnitude =
        count > 0 && count <= Decimals.MAX_LONG_DIGITS + 1
            ? Ascii.digits(data, start + sign, count)
            : -1;
    if (magnitude >= 0 && magnitude <= max) {
      ((LongVectorBuilder) out).add(sign == 0 ? magnitude : -magnitude);
    } else {
      ((LongVectorBuilder) out).add(parseAnySpelling(Ascii.text(data, start, length)));
    }
  }

  private long parseAnySpelling(String text) {
    String number = Ascii.normalize(text);
    IntegerLiteral literal = IntegerLiteral.read(number);
    if (literal == null && !overflowsEarly(number)) {
      throw Ascii.invalid(type, text);
    } else if (literal == null
        || literal.digits().length() > bits
        || literal.value().bitLength() >= bits) {
      throw SqlError.of(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "value \"%s\" is out of range for type %s",
          text,
          type);
    }
    return literal.value().longValue();
  }

  /**
   * Whether PostgreSQL, reading from the left, would overflow before it met what is not a digit.
   */
  private boolean overflowsEarly(String number) {
    long magnitude = 0;
    int at = number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    for (; at < number.length() && Ascii.isDigit(number.charAt(at)); at++) {
      if (Long.compareUnsigned(magnitude, max / 10) > 0) {
        return true;
      }
      magnitude = magnitude * 10 + (number.charAt(at) - '0');
    }
    return false;
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    Ascii.putInteger(((LongVector) vector).values()[row], out);
  }
}
