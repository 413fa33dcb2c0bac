package dev.gannet.formats.parquet.page;

import java.util.Arrays;

/** Reads forward through a range of an array, and never beyond it. */
final class ByteCursor {
  private final byte[] data;
  private final int end;
  private int position;

  ByteCursor(byte[] data, int start, int length) {
    this.data = data;
    this.position = start;
    this.end = start + length;
  }

  byte[] data() {
    return data;
  }

  /** Passes over some bytes, and gives their start in {@link #data}. */
  int take(long length) {
    MalformedFile.unless(length >= 0 && length <= end - position, "A page ends too early.");
    int start = position;
    position += (int) length;
    return start;
  }

  /** A cursor over the next bytes, which this one passes over. */
  ByteCursor split(int length) {
    return new ByteCursor(data, take(length), length);
  }

  /** A cursor over a copy of the remaining bytes, for values that outlive the other pages. */
  ByteCursor detached() {
    return new ByteCursor(Arrays.copyOfRange(data, position, end), 0, end - position);
  }

  int readByte() {
    return data[take(1)] & 0xff;
  }

  int readInt() {
    return LittleEndian.getInt(data, take(4));
  }

  long readVarint() {
    long value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      int next = readByte();
      value |= (next & 0x7fL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new MalformedFile("A number in a page is too long.");
  }

  long readZigZag() {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}
