package dev.gannet.formats.delimited;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import java.util.Arrays;

/** The fields of some records, in order: ranges of the input, or of a buffer once unescaped. */
final class Fields {
  private static final int NULL_LENGTH = -1;

  private final ByteSink unescaped = new ByteSink();
  private byte[] input = {};

  /** For each field, its start (complemented if it is in the buffer) and its length. */
  private int[] ranges = new int[64];

  private int size;

  void reset(byte[] data) {
    input = data;
    size = 0;
    unescaped.truncate(0);
  }

  /** Adds a range of the input. */
  void add(int start, int length) {
    if (2 * size == ranges.length) {
      ranges = Arrays.copyOf(ranges, 2 * ranges.length);
    }
    ranges[2 * size] = start;
    ranges[2 * size + 1] = length;
    size++;
  }

  void addNull() {
    add(0, NULL_LENGTH);
  }

  ByteSink buffer() {
    return unescaped;
  }

  /** Adds what was put in the buffer from this position on. */
  void addBuffered(int start) {
    add(~start, unescaped.size() - start);
  }

  void truncate(int fields) {
    size = fields;
  }

  int size() {
    return size;
  }

  boolean isNull(int field) {
    return length(field) == NULL_LENGTH;
  }

  byte[] data(int field) {
    return ranges[2 * field] < 0 ? unescaped.array() : input;
  }

  int start(int field) {
    int start = ranges[2 * field];
    return start < 0 ? ~start : start;
  }

  int length(int field) {
    return ranges[2 * field + 1];
  }

  boolean matches(int field, byte[] text) {
    int start = start(field);
    return length(field) == text.length
        && Arrays.equals(data(field), start, start + text.length, text, 0, text.length);
  }

  Bytes get(int field) {
    return Bytes.copyOf(data(field), start(field), length(field));
  }

  long retainedBytes() {
    return 4L * ranges.length + unescaped.array().length;
  }
}
