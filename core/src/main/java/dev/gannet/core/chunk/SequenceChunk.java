package dev.gannet.core.chunk;

import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;

/** Consecutive integers: the positions of a row group's rows in their file. */
public record SequenceChunk(long first, int size) implements Chunk {
  @Override
  public long retainedBytes() {
    return 0;
  }

  @Override
  public Vector read(int from, int count, Scratch scratch) {
    return take(scratch.sequence(from, count), count, scratch);
  }

  @Override
  public Vector take(int[] rows, int count, Scratch scratch) {
    long[] values = scratch.longs(count);
    for (int i = 0; i < count; i++) {
      values[i] = first + rows[i];
    }
    return new LongVector(values, null, count, first, first + size - 1);
  }
}
