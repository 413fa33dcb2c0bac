package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;

/** {@code regclass} and the like. A name is read by the coordinator, which has the catalog. */
record ReferenceCodec(SqlType type) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    String text = Ascii.text(data, start, length);
    if (!text.matches("\\d+|-")) {
      throw SqlError.unsupported("reading a name as " + type + " here")
          .hint("Pass it as text, and cast that.");
    }
    ObjectReference.unnamed(text.equals("-") ? 0 : (Long) new OidCodec(SqlType.OID).parse(text))
        .write(out);
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    out.put(data, start + Integer.BYTES, length - Integer.BYTES);
  }
}
