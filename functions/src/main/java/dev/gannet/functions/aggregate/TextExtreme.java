package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least or greatest text. It copies a value only when that improves on its group's. */
final class TextExtreme extends Reduction {
  /** A reference and an array's header. */
  private static final int BYTES_PER_GROUP = 24;

  private final Extreme extreme;
  private final boolean ignoresPadding;
  private byte[] @Nullable [] best = {};
  private long textBytes;

  TextExtreme(Extreme extreme, boolean ignoresPadding) {
    this.extreme = extreme;
    this.ignoresPadding = ignoresPadding;
  }

  @Override
  void grow(int from, int to) {
    best = Arrays.copyOf(best, to);
  }

  @Override
  void reduce(int[] groups, FlatVector vector, Scratch scratch) {
    BytesVector text = (BytesVector) vector;
    for (int i = 0; i < text.size(); i++) {
      byte[] current = best[groups[i]];
      int start = text.starts()[i];
      int end = start + text.lengths()[i];
      if (current == null || improves(text.data(), start, end, current)) {
        best[groups[i]] = Arrays.copyOfRange(text.data(), start, end);
        textBytes += end - start - (current == null ? 0 : current.length);
      }
    }
  }

  private boolean improves(byte[] data, int start, int end, byte[] current) {
    return extreme.prefers(
        Arrays.compareUnsigned(
            data,
            start,
            significantEnd(data, start, end),
            current,
            0,
            significantEnd(current, 0, current.length)));
  }

  private int significantEnd(byte[] data, int start, int end) {
    while (ignoresPadding && end > start && data[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    BytesVectorBuilder values = new BytesVectorBuilder();
    values.reserve(count);
    for (int i = 0; i < count; i++) {
      byte[] value = best[groups[i]];
      if (value == null) {
        values.addNull();
      } else {
        values.add(value, 0, value.length);
      }
    }
    return values.build();
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_GROUP * capacity() + textBytes;
  }
}
