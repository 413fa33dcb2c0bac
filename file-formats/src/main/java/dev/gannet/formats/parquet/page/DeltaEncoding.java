package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;

/**
 * DELTA_BINARY_PACKED: the differences between neighbours, less the least one in their block,
 * bit-packed. Arithmetic wraps at the width of the type.
 */
final class DeltaEncoding {
  private static final int BLOCK = 1024;
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK = BLOCK / MINIBLOCKS;

  private DeltaEncoding() {}

  /** Appends the values, of which there is at least one. */
  static void write(PhysicalType type, LongVector vector, Scratch scratch, ByteSink out) {
    long[] values = vector.values();
    int unusedBits = 64 - 8 * type.width();
    LittleEndian.putVarint(BLOCK, out);
    LittleEndian.putVarint(MINIBLOCKS, out);
    LittleEndian.putVarint(vector.size(), out);
    LittleEndian.putZigZag(values[0], out);
    long[] deltas = scratch.longs(BLOCK);
    for (int from = 1; from < vector.size(); from += BLOCK) {
      int count = Math.min(BLOCK, vector.size() - from);
      long least = Long.MAX_VALUE;
      for (int i = 0; i < count; i++) {
        long delta = ((values[from + i] - values[from + i - 1]) << unusedBits) >> unusedBits;
        deltas[i] = delta;
        least = Math.min(least, delta);
      }
      writeBlock(deltas, count, least, out);
    }
  }

  private static void writeBlock(long[] deltas, int count, long least, ByteSink out) {
    LittleEndian.putZigZag(least, out);
    int widthsAt = out.extend(MINIBLOCKS);
    for (int miniblock = 0; miniblock < MINIBLOCKS; miniblock++) {
      int from = Math.min(count, miniblock * MINIBLOCK);
      int end = Math.min(count, from + MINIBLOCK);
      long bits = 0;
      for (int i = from; i < end; i++) {
        deltas[i] -= least;
        bits |= deltas[i];
      }
      int width = BitPacking.widthOf(bits);
      out.array()[widthsAt + miniblock] = (byte) width;
      BitPacking.pack(deltas, from, end - from, width, MINIBLOCK, out);
    }
  }

  static void read(PhysicalType type, ByteCursor in, long[] to, int from, int count) {
    long block = in.readVarint();
    long miniblocks = in.readVarint();
    MalformedFile.unless(
        block > 0
            && block <= Integer.MAX_VALUE
            && miniblocks > 0
            && miniblocks <= block
            && block % (8 * miniblocks) == 0
            && in.readVarint() == count,
        "A page of differences has a wrong header.");
    if (count == 0) {
      return;
    }
    int miniblock = (int) (block / miniblocks);
    int end = from + count;
    to[from] = in.readZigZag();
    for (int at = from + 1; at < end; ) {
      long least = in.readZigZag();
      ByteCursor widths = in.split((int) miniblocks);
      for (int i = 0; i < miniblocks && at < end; i++) {
        int width = widths.readByte();
        MalformedFile.unless(width <= 64, "A page has differences of more than 64 bits.");
        int wanted = Math.min(miniblock, end - at);
        BitPacking.unpack(in.data(), in.take(miniblock / 8L * width), width, to, at, wanted);
        accumulate(to, at, wanted, least, 64 - 8 * type.width());
        at += wanted;
      }
    }
  }

  private static void accumulate(long[] values, int from, int count, long least, int unusedBits) {
    long sum = values[from - 1];
    for (int i = from; i < from + count; i++) {
      sum += values[i] + least;
      values[i] = (sum << unusedBits) >> unusedBits;
    }
  }
}
