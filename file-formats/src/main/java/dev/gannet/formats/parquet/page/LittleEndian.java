package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Integers at any position of a byte array, in Parquet's byte order. */
public final class LittleEndian {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static int getInt(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  public static long getLong(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  public static void setInt(byte[] data, int at, int value) {
    INTS.set(data, at, value);
  }

  public static void setLong(byte[] data, int at, long value) {
    LONGS.set(data, at, value);
  }

  /** Appends seven bits a byte, with the top bit set in all bytes but the last. */
  static void putVarint(long value, ByteSink out) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      out.put((int) rest | 0x80);
    }
    out.put((int) rest);
  }

  static void putZigZag(long value, ByteSink out) {
    putVarint((value << 1) ^ (value >> 63), out);
  }
}
