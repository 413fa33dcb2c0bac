package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import java.util.Arrays;

/** Parquet's mix of repeated and bit-packed runs, which holds levels and dictionary codes. */
final class HybridEncoding {
  /** Bit-packed runs hold a multiple of this many values. */
  private static final int GROUP = 8;

  /** A shorter repeat saves too little to be worth breaking the unpacking loop. */
  private static final int MIN_REPEAT = 32;

  private HybridEncoding() {}

  static void write(long[] values, int count, int width, ByteSink out) {
    int written = 0;
    int at = 0;
    while (at < count) {
      int end = at + 1;
      while (end < count && values[end] == values[at]) {
        end++;
      }
      if (end - at >= MIN_REPEAT) {
        writePacked(values, written, at - written, width, out);
        writeRepeat(values[at], end - at, width, out);
        written = end;
        at = end;
      } else {
        at += MIN_REPEAT;
      }
    }
    writePacked(values, written, count - written, width, out);
  }

  static void writeRepeat(long value, int count, int width, ByteSink out) {
    LittleEndian.putVarint(2L * count, out);
    for (int bit = 0; bit < width; bit += 8) {
      out.put((int) (value >>> bit));
    }
  }

  private static void writePacked(long[] values, int from, int count, int width, ByteSink out) {
    if (count > 0) {
      LittleEndian.putVarint(2L * Math.ceilDiv(count, GROUP) + 1, out);
      BitPacking.pack(values, from, count, width, GROUP, out);
    }
  }

  /** Reads values, and tells whether all of them were in repeats of something other than zero. */
  static boolean read(ByteCursor in, int width, long[] to, int from, int count) {
    MalformedFile.unless(width <= 32, "A page has codes of more than 32 bits.");
    boolean onlyNonZeroRepeats = true;
    for (int at = from, end = from + count; at < end; ) {
      long header = in.readVarint();
      long length = header >>> 1;
      MalformedFile.unless(length <= Integer.MAX_VALUE, "A run in a page is too long.");
      int wanted;
      if ((header & 1) == 0) {
        wanted = (int) Math.min(length, end - at);
        long value = readRepeated(in, width);
        Arrays.fill(to, at, at + wanted, value);
        onlyNonZeroRepeats &= value != 0;
      } else {
        wanted = (int) Math.min(length * GROUP, end - at);
        BitPacking.unpack(in.data(), in.take(length * width), width, to, at, wanted);
        onlyNonZeroRepeats = false;
      }
      at += wanted;
    }
    return onlyNonZeroRepeats;
  }

  private static long readRepeated(ByteCursor in, int width) {
    long value = 0;
    for (int bit = 0; bit < width; bit += 8) {
      value |= (long) in.readByte() << bit;
    }
    return value;
  }
}
