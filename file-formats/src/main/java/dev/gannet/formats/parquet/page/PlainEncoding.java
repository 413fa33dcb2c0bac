package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;

/** Values back to back: bits, little-endian words, or byte arrays after their lengths. */
final class PlainEncoding {
  private PlainEncoding() {}

  static void write(PhysicalType type, FlatVector values, int from, int count, ByteSink out) {
    if (values instanceof BytesVector binary) {
      writeBinary(binary, type.width() == 0, from, count, out);
    } else if (type.equals(PhysicalType.BOOLEAN)) {
      BitPacking.pack(((LongVector) values).values(), from, count, 1, 8, out);
    } else {
      writeWords(((LongVector) values).values(), type.width(), from, count, out);
    }
  }

  private static void writeWords(long[] words, int width, int from, int count, ByteSink out) {
    int at = out.extend(count * width);
    byte[] data = out.array();
    if (width == 4) {
      for (int i = 0; i < count; i++) {
        LittleEndian.setInt(data, at + 4 * i, (int) words[from + i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        LittleEndian.setLong(data, at + 8 * i, words[from + i]);
      }
    }
  }

  private static void writeBinary(
      BytesVector values, boolean withLengths, int from, int count, ByteSink out) {
    int[] starts = values.starts();
    int[] lengths = values.lengths();
    long bytes = withLengths ? 4L * count : 0;
    for (int i = from; i < from + count; i++) {
      bytes += lengths[i];
    }
    int at = out.extend(Math.toIntExact(bytes));
    byte[] data = out.array();
    for (int i = from; i < from + count; i++) {
      if (withLengths) {
        LittleEndian.setInt(data, at, lengths[i]);
        at += 4;
      }
      System.arraycopy(values.data(), starts[i], data, at, lengths[i]);
      at += lengths[i];
    }
  }

  static void readWords(PhysicalType type, ByteCursor in, long[] to, int from, int count) {
    byte[] data = in.data();
    if (type.equals(PhysicalType.BOOLEAN)) {
      BitPacking.unpack(data, in.take(Math.ceilDiv(count, 8)), 1, to, from, count);
    } else if (type.width() == 4) {
      int at = in.take(4L * count);
      for (int i = 0; i < count; i++) {
        to[from + i] = LittleEndian.getInt(data, at + 4 * i);
      }
    } else {
      int at = in.take(8L * count);
      for (int i = 0; i < count; i++) {
        to[from + i] = LittleEndian.getLong(data, at + 8 * i);
      }
    }
  }

  /** Finds byte arrays in the cursor's data, without copying them. */
  static void readBinary(
      PhysicalType type, ByteCursor in, int[] starts, int[] lengths, int from, int count) {
    int width = type.width();
    for (int i = from; i < from + count; i++) {
      int length = width == 0 ? in.readInt() : width;
      starts[i] = in.take(length);
      lengths[i] = length;
    }
  }
}
