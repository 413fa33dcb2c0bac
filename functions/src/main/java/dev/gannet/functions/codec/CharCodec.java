package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;

/** The one-byte type {@code "char"}. A byte that is not ASCII is spelled in octal. */
record CharCodec(SqlType type) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    boolean octal = length == 4 && data[start] == '\\' && ByteaCodec.octal(data, start + 1) >= 0;
    int value = octal ? ByteaCodec.octal(data, start + 1) & 0xff : length == 0 ? 0 : data[start];
    if (value != 0) {
      out.put(value);
    }
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    if (length > 0 && data[start] < 0) {
      ByteaCodec.putOctal(data[start], out);
    } else {
      out.put(data, start, length);
    }
  }
}
