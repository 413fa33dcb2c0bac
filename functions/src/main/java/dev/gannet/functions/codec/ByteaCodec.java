package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import java.util.HexFormat;

/** Binary strings: read in the hex or the escape format, and written in hex. */
public record ByteaCodec(SqlType type) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    if (length >= 2 && data[start] == '\\' && data[start + 1] == 'x') {
      fromHex(data, start + 2, length - 2, out);
    } else {
      fromEscapes(data, start, length, out);
    }
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    out.put('\\');
    out.put('x');
    toHex(data, start, length, out);
  }

  public static void toHex(byte[] data, int start, int length, ByteSink out) {
    for (int i = start; i < start + length; i++) {
      out.put(HexFormat.of().toHighHexDigit(data[i]));
      out.put(HexFormat.of().toLowHexDigit(data[i]));
    }
  }

  /** White space may stand between pairs of digits. */
  public static void fromHex(byte[] data, int start, int length, ByteSink out) {
    int end = start + length;
    for (int at = start; at < end; at++) {
      if (data[at] != ' ' && data[at] != '\n' && data[at] != '\t' && data[at] != '\r') {
        int high = hexDigit(data, at++);
        if (at == end) {
          throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE, "invalid hexadecimal data: odd number of digits");
        }
        out.put(high << 4 | hexDigit(data, at));
      }
    }
  }

  private static int hexDigit(byte[] data, int at) {
    if (!HexFormat.isHexDigit(data[at])) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid hexadecimal digit: \"%s\"",
          Character.toString(Utf8.codePointAt(data, at)));
    }
    return HexFormat.fromHexDigit(data[at]);
  }

  public static void fromEscapes(byte[] data, int start, int length, ByteSink out) {
    int end = start + length;
    for (int at = start; at < end; at++) {
      if (data[at] != '\\') {
        out.put(data[at]);
      } else if (at + 1 < end && data[at + 1] == '\\') {
        out.put(data[++at]);
      } else if (at + 3 < end && octal(data, at + 1) >> Byte.SIZE == 0) {
        out.put(octal(data, at + 1));
        at += 3;
      } else {
        throw SqlError.of(
            SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bytea");
      }
    }
  }

  /** The value of three octal digits, or -1. */
  static int octal(byte[] data, int at) {
    int value = 0;
    for (int i = at; i < at + 3; i++) {
      if (data[i] < '0' || data[i] > '7') {
        return -1;
      }
      value = value << 3 | (data[i] - '0');
    }
    return value;
  }

  public static void putOctal(byte value, ByteSink out) {
    out.put('\\');
    for (int shift = 6; shift >= 0; shift -= 3) {
      out.put('0' + ((value & 0xff) >> shift & 7));
    }
  }
}
