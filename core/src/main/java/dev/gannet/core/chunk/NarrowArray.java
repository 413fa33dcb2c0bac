package dev.gannet.core.chunk;

import java.util.Arrays;

/**
 * Integers stored as signed offsets from a base, in 8, 16, 32 or 64 bits. Each width has its own
 * loops, so that the compiler sees one array type in each.
 */
public sealed interface NarrowArray {
  int size();

  long retainedBytes();

  /** What to add to a stored offset to get its value. */
  long base();

  void read(int from, int count, long[] to);

  void take(int[] rows, int count, long[] to);

  void readCodes(int from, int count, int[] to);

  void takeCodes(int[] rows, int count, int[] to);

  /** Narrows values between two bounds. One outside them becomes an arbitrary value. */
  static NarrowArray of(long[] values, int size, long min, long max) {
    long range = max - min;
    if (range < 0 || range >= 1L << 32) {
      return new Longs(Arrays.copyOf(values, size));
    } else if (range >= 1 << 16) {
      long base = min - Integer.MIN_VALUE;
      int[] offsets = new int[size];
      for (int i = 0; i < size; i++) {
        offsets[i] = (int) (values[i] - base);
      }
      return new Ints(offsets, base);
    } else if (range >= 1 << 8) {
      long base = min - Short.MIN_VALUE;
      short[] offsets = new short[size];
      for (int i = 0; i < size; i++) {
        offsets[i] = (short) (values[i] - base);
      }
      return new Shorts(offsets, base);
    }
    long base = min - Byte.MIN_VALUE;
    byte[] offsets = new byte[size];
    for (int i = 0; i < size; i++) {
      offsets[i] = (byte) (values[i] - base);
    }
    return new Octets(offsets, base);
  }

  /** Narrows codes from 0 up to {@code limit}. */
  static NarrowArray ofCodes(int[] codes, int size, int limit) {
    long[] wide = new long[size];
    for (int i = 0; i < size; i++) {
      wide[i] = codes[i];
    }
    return of(wide, size, 0, Math.max(0, limit - 1));
  }

  /** Offsets of 8 bits. */
  record Octets(byte[] offsets, long base) implements NarrowArray {

    @Override
    public int size() {
      return offsets.length;
    }

    @Override
    public long retainedBytes() {
      return offsets.length;
    }

    @Override
    public void read(int from, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = base + offsets[from + i];
      }
    }

    @Override
    public void take(int[] rows, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = base + offsets[rows[i]];
      }
    }

    @Override
    public void readCodes(int from, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) base + offsets[from + i];
      }
    }

    @Override
    public void takeCodes(int[] rows, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) base + offsets[rows[i]];
      }
    }
  }

  /** Offsets of 16 bits. */
  record Shorts(short[] offsets, long base) implements NarrowArray {

    @Override
    public int size() {
      return offsets.length;
    }

    @Override
    public long retainedBytes() {
      return 2L * offsets.length;
    }

    @Override
    public void read(int from, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = base + offsets[from + i];
      }
    }

    @Override
    public void take(int[] rows, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = base + offsets[rows[i]];
      }
    }

    @Override
    public void readCodes(int from, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) base + offsets[from + i];
      }
    }

    @Override
    public void takeCodes(int[] rows, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) base + offsets[rows[i]];
      }
    }
  }

  /** Offsets of 32 bits. */
  record Ints(int[] offsets, long base) implements NarrowArray {

    @Override
    public int size() {
      return offsets.length;
    }

    @Override
    public long retainedBytes() {
      return 4L * offsets.length;
    }

    @Override
    public void read(int from, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = base + offsets[from + i];
      }
    }

    @Override
    public void take(int[] rows, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = base + offsets[rows[i]];
      }
    }

    @Override
    public void readCodes(int from, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) base + offsets[from + i];
      }
    }

    @Override
    public void takeCodes(int[] rows, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) base + offsets[rows[i]];
      }
    }
  }

  /** Offsets of 64 bits. */
  record Longs(long[] offsets) implements NarrowArray {
    @Override
    public long base() {
      return 0;
    }

    @Override
    public int size() {
      return offsets.length;
    }

    @Override
    public long retainedBytes() {
      return 8L * offsets.length;
    }

    @Override
    public void read(int from, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = offsets[from + i];
      }
    }

    @Override
    public void take(int[] rows, int count, long[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = offsets[rows[i]];
      }
    }

    @Override
    public void readCodes(int from, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) offsets[from + i];
      }
    }

    @Override
    public void takeCodes(int[] rows, int count, int[] to) {
      for (int i = 0; i < count; i++) {
        to[i] = (int) offsets[rows[i]];
      }
    }
  }
}
