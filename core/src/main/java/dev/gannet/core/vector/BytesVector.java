package dev.gannet.core.vector;

import dev.gannet.core.type.Bytes;
import org.jspecify.annotations.Nullable;

/** Text, as ranges of one array in any order, so that selecting rows copies no text. */
public record BytesVector(
    byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls, int size)
    implements FlatVector {
  @Override
  public @Nullable Bytes get(int row) {
    return isNull(row) ? null : Bytes.copyOf(data, starts[row], lengths[row]);
  }

  @Override
  public BytesVector withNulls(boolean[] nulls) {
    return new BytesVector(data, starts, lengths, nulls, size);
  }

  @Override
  public BytesVector take(int[] rows, int count, Scratch scratch) {
    return new BytesVector(
        data,
        Gather.ints(starts, rows, count, scratch),
        Gather.ints(lengths, rows, count, scratch),
        Gather.nulls(nulls, rows, count, scratch),
        count);
  }

  /** The same values without their trailing spaces. */
  public BytesVector withoutPadding(Scratch scratch) {
    int[] trimmed = scratch.ints(size);
    for (int i = 0; i < size; i++) {
      int length = lengths[i];
      while (length > 0 && data[starts[i] + length - 1] == ' ') {
        length--;
      }
      trimmed[i] = length;
    }
    return new BytesVector(data, starts, trimmed, nulls, size);
  }
}
