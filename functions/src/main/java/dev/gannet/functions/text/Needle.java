package dev.gannet.functions.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes to search for. In UTF-8 a match of bytes is a match of characters. */
public final class Needle {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Needle() {}

  /** Whether the needle is at a position, where there must be room for it. */
  static boolean isAt(byte[] data, int at, byte[] needle, int start, int length) {
    return Arrays.equals(data, at, at + length, needle, start, start + length);
  }

  /**
   * The first position from {@code from} where the needle lies before {@code end}, or -1. It tries
   * eight positions at a time, on the needle's first and last bytes.
   */
  public static int find(byte[] data, int from, int end, byte[] needle, int start, int length) {
    if (length == 0) {
      return from;
    }
    int lastPosition = end - length;
    // A word may reach past the text, as long as it stays in the array.
    int lastWord = Math.min(lastPosition, data.length - length - (Long.BYTES - 1));
    long first = (needle[start] & 0xffL) * LOW_BITS;
    long last = (needle[start + length - 1] & 0xffL) * LOW_BITS;
    int at = from;
    for (; at <= lastWord; at += Long.BYTES) {
      long differences =
          ((long) WORDS.get(data, at) ^ first) | ((long) WORDS.get(data, at + length - 1) ^ last);
      long zeros = (differences - LOW_BITS) & ~differences & HIGH_BITS;
      for (; zeros != 0; zeros &= zeros - 1) {
        int candidate = at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
        if (candidate <= lastPosition && isAt(data, candidate, needle, start, length)) {
          return candidate;
        }
      }
    }
    for (; at <= lastPosition; at++) {
      if (data[at] == needle[start] && isAt(data, at, needle, start, length)) {
        return at;
      }
    }
    return -1;
  }
}
