package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Scratch;

/** Stored values that all have one length. */
final class FixedWidth {
  private FixedWidth() {}

  /** A vector of values that lie back to back. */
  static BytesVector over(byte[] data, int width, int size, Scratch scratch) {
    int[] starts = scratch.ints(size);
    int[] lengths = scratch.ints(size);
    for (int i = 0; i < size; i++) {
      starts[i] = i * width;
      lengths[i] = width;
    }
    return new BytesVector(data, starts, lengths, null, size);
  }
}
