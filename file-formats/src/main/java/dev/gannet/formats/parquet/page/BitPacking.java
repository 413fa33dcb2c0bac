package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import java.util.Arrays;

/** Unsigned integers of 0 to 64 bits, back to back, lowest bit first. */
final class BitPacking {
  /** The widest value that one 8-byte load covers, wherever in a byte it starts. */
  private static final int MAX_SINGLE_LOAD = 57;

  private BitPacking() {}

  /** The bits that a value needs. */
  static int widthOf(long value) {
    return 64 - Long.numberOfLeadingZeros(value);
  }

  /** Appends values that fit the width, and zeros after them up to a multiple of {@code group}. */
  static void pack(long[] values, int from, int count, int width, int group, ByteSink out) {
    int bytes = Math.ceilDiv(count, group) * (group / 8) * width;
    // Whole words are stored, so the last may reach past the end.
    int at = out.extend(bytes + 8);
    byte[] data = out.array();
    int end = at + bytes;
    long word = 0;
    int used = 0;
    for (int i = from; i < from + count; i++) {
      long value = values[i];
      word |= value << used;
      used += width;
      if (used >= 64) {
        LittleEndian.setLong(data, at, word);
        at += 8;
        used -= 64;
        word = used == 0 ? 0 : value >>> (width - used);
      }
    }
    LittleEndian.setLong(data, at, word);
    Arrays.fill(data, Math.min(at + 8, end), end, (byte) 0);
    out.truncate(end);
  }

  static void unpack(byte[] data, int start, int width, long[] to, int from, int count) {
    if (width == 0) {
      Arrays.fill(to, from, from + count, 0);
      return;
    }
    long mask = -1L >>> (64 - width);
    long loadable = width > MAX_SINGLE_LOAD ? 0 : 8L * (data.length - start - 8) / width;
    int fast = Math.clamp(loadable, 0, count);
    long bit = 8L * start;
    for (int i = from; i < from + fast; i++, bit += width) {
      to[i] = (LittleEndian.getLong(data, (int) (bit >>> 3)) >>> (bit & 7)) & mask;
    }
    for (int i = from + fast; i < from + count; i++, bit += width) {
      to[i] = readBytewise(data, bit, width) & mask;
    }
  }

  private static long readBytewise(byte[] data, long bit, int width) {
    int at = (int) (bit >>> 3);
    int skipped = (int) (bit & 7);
    long value = (data[at] & 0xffL) >>> skipped;
    for (int have = 8 - skipped; have < width; have += 8) {
      value |= (data[++at] & 0xffL) << have;
    }
    return value;
  }
}
