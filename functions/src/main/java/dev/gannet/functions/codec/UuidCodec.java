package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import java.util.HexFormat;

/** UUIDs. On input, braces may enclose one, and a hyphen may follow any group of four digits. */
record UuidCodec(SqlType type) implements BytesCodec {
  private static final int SIZE = 16;

  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    int braces = length >= 2 && data[start] == '{' && data[start + length - 1] == '}' ? 1 : 0;
    int at = start + braces;
    int end = start + length - braces;
    for (int i = 0; i < SIZE; i++) {
      if (at + 1 >= end || !HexFormat.isHexDigit(data[at]) || !HexFormat.isHexDigit(data[at + 1])) {
        throw Ascii.invalid(type, Ascii.text(data, start, length));
      }
      out.put(HexFormat.fromHexDigit(data[at]) << 4 | HexFormat.fromHexDigit(data[at + 1]));
      at += 2;
      at += i % 2 == 1 && i < SIZE - 1 && at < end && data[at] == '-' ? 1 : 0;
    }
    if (at != end) {
      throw Ascii.invalid(type, Ascii.text(data, start, length));
    }
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    for (int i = 0; i < SIZE; i += 2) {
      if (i >= 4 && i <= 10) {
        out.put('-');
      }
      ByteaCodec.toHex(data, start + i, 2, out);
    }
  }
}
