package dev.gannet.core.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.vector.ByteSink;
import java.nio.ByteBuffer;

/**
 * A value of {@code regclass} or a type like it. It carries the name that its OID had when the
 * value was made, so that turning it into text needs no catalog. Its bytes are the OID, then the
 * name.
 */
public record ObjectReference(long oid, String name) implements Encoded {
  /** One whose OID denotes nothing. */
  public static ObjectReference unnamed(long oid) {
    return new ObjectReference(oid, oid == 0 ? "-" : Long.toString(oid));
  }

  /** The OID of the value whose bytes start at a place. */
  public static long oid(byte[] data, int start) {
    return Integer.toUnsignedLong(ByteBuffer.wrap(data).getInt(start));
  }

  @Override
  public void write(ByteSink out) {
    out.window(Integer.BYTES).putInt((int) oid);
    byte[] text = name.getBytes(UTF_8);
    out.put(text, 0, text.length);
  }
}
