package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Object identifiers: unsigned, though a negative 32-bit integer is read as the one with its bits.
 */
record OidCodec(SqlType type) implements TextCodec {
  /** What C's {@code strtoul} reads in base 0. */
  private static final Pattern NUMBER =
      Pattern.compile("([+-]?)(?:0x([\\da-f]++)|(0[0-7]*+)|([1-9]\\d*+))");

  private static final int MAX_DIGITS = 12;

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    String text = Ascii.text(data, start, length);
    Matcher number = NUMBER.matcher(Ascii.normalize(text));
    if (!number.matches()) {
      throw Ascii.invalid(type, text);
    }
    int group = number.group(2) != null ? 2 : number.group(3) != null ? 3 : 4;
    String digits = number.group(group).replaceFirst("^0+(?=.)", "");
    long magnitude =
        digits.length() > MAX_DIGITS
            ? Long.MAX_VALUE
            : Long.parseLong(digits, group == 2 ? 16 : group == 3 ? 8 : 10);
    long value = number.group(1).equals("-") ? -magnitude : magnitude;
    if (value < Integer.MIN_VALUE || value >= 1L << Integer.SIZE) {
      throw SqlError.of(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value \"%s\" is out of range for type oid", text);
    }
    ((LongVectorBuilder) out).add(Integer.toUnsignedLong((int) value));
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    Ascii.putInteger(((LongVector) vector).values()[row], out);
  }
}
