package dev.gannet.formats.delimited;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds the next line end or either of two given bytes, eight bytes at a time. */
final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final long first;
  private final long second;

  ByteSearch(int first, int second) {
    this.first = (first & 0xff) * LOW_BITS;
    this.second = (second & 0xff) * LOW_BITS;
  }

  /** The position of the first match from {@code start} on, or {@code end}. */
  int find(byte[] data, int start, int end) {
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(data, at);
      long matches =
          (zeros(word ^ first)
                  | zeros(word ^ second)
                  | zeros(word ^ ('\n' * LOW_BITS))
                  | zeros(word ^ ('\r' * LOW_BITS)))
              & HIGH_BITS;
      if (matches != 0) {
        return at + (Long.numberOfTrailingZeros(matches) >>> 3);
      }
    }
    return findInTail(data, at, end);
  }

  private int findInTail(byte[] data, int start, int end) {
    for (int at = start; at < end; at++) {
      byte next = data[at];
      if (next == (byte) first || next == (byte) second || next == '\n' || next == '\r') {
        return at;
      }
    }
    return end;
  }

  /** Sets the high bit of the first zero byte, and of none before it. */
  private static long zeros(long word) {
    return (word - LOW_BITS) & ~word;
  }
}
