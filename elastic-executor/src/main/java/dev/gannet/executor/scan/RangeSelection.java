package dev.gannet.executor.scan;

import dev.gannet.core.chunk.NarrowArray;

/** Selects the stored offsets that lie in a range, without branching on the data. */
final class RangeSelection {
  private RangeSelection() {}

  /** Writes the numbers of the passing rows among consecutive ones, and gives their count. */
  static int ofSpan(NarrowArray values, long first, long last, int from, int count, int[] rows) {
    return switch (values) {
      case NarrowArray.Octets octets ->
          ofSpan(octets.offsets(), first, last, from, from + count, rows);
      case NarrowArray.Shorts shorts ->
          ofSpan(shorts.offsets(), first, last, from, from + count, rows);
      case NarrowArray.Ints ints -> ofSpan(ints.offsets(), first, last, from, from + count, rows);
      case NarrowArray.Longs longs ->
          ofSpan(longs.offsets(), first, last, from, from + count, rows);
    };
  }

  private static int ofSpan(byte[] offsets, long first, long last, int from, int to, int[] rows) {
    int kept = 0;
    for (int row = from; row < to; row++) {
      rows[kept] = row;
      kept += inside(offsets[row], first, last);
    }
    return kept;
  }

  private static int ofSpan(short[] offsets, long first, long last, int from, int to, int[] rows) {
    int kept = 0;
    for (int row = from; row < to; row++) {
      rows[kept] = row;
      kept += inside(offsets[row], first, last);
    }
    return kept;
  }

  private static int ofSpan(int[] offsets, long first, long last, int from, int to, int[] rows) {
    int kept = 0;
    for (int row = from; row < to; row++) {
      rows[kept] = row;
      kept += inside(offsets[row], first, last);
    }
    return kept;
  }

  private static int ofSpan(long[] offsets, long first, long last, int from, int to, int[] rows) {
    int kept = 0;
    for (int row = from; row < to; row++) {
      rows[kept] = row;
      kept += insideWide(offsets[row], first, last);
    }
    return kept;
  }

  /** Keeps the passing rows of a selection, and gives their count. */
  static int ofRows(NarrowArray values, long first, long last, int[] rows, int count) {
    return switch (values) {
      case NarrowArray.Octets octets -> ofRows(octets.offsets(), first, last, rows, count);
      case NarrowArray.Shorts shorts -> ofRows(shorts.offsets(), first, last, rows, count);
      case NarrowArray.Ints ints -> ofRows(ints.offsets(), first, last, rows, count);
      case NarrowArray.Longs longs -> ofRows(longs.offsets(), first, last, rows, count);
    };
  }

  private static int ofRows(byte[] offsets, long first, long last, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += inside(offsets[row], first, last);
    }
    return kept;
  }

  private static int ofRows(short[] offsets, long first, long last, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += inside(offsets[row], first, last);
    }
    return kept;
  }

  private static int ofRows(int[] offsets, long first, long last, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += inside(offsets[row], first, last);
    }
    return kept;
  }

  private static int ofRows(long[] offsets, long first, long last, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += insideWide(offsets[row], first, last);
    }
    return kept;
  }

  /** 1 or 0, for values too narrow for their differences to overflow. */
  private static int inside(long value, long first, long last) {
    return (int) (~((value - first) | (last - value)) >>> 63);
  }

  private static int insideWide(long value, long first, long last) {
    return Long.compareUnsigned(value - first, last - first) <= 0 ? 1 : 0;
  }
}
