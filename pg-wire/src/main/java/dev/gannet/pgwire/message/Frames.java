package dev.gannet.pgwire.message;

import dev.gannet.core.vector.ByteSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Writes the parts that messages are made of. Integers are big-endian. */
final class Frames {
  private static final VarHandle INT16 =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INT32 =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Frames() {}

  /** Starts a message, and gives what {@link #end} needs once its body is written. */
  static int begin(ByteSink out, char type) {
    out.put(type);
    return out.extend(Integer.BYTES);
  }

  static void end(ByteSink out, int start) {
    setInt32(out, start, out.size() - start);
  }

  static void int16(ByteSink out, int value) {
    int at = out.extend(Short.BYTES);
    INT16.set(out.array(), at, (short) value);
  }

  static void int32(ByteSink out, int value) {
    setInt32(out, out.extend(Integer.BYTES), value);
  }

  static void setInt32(ByteSink out, int at, int value) {
    INT32.set(out.array(), at, value);
  }

  /** Text and a zero byte. An error may quote input with such a byte, which would end it early. */
  static void string(ByteSink out, String text) {
    out.put(text.replace('\0', '?'));
    out.put(0);
  }
}
