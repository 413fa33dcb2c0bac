package dev.gannet.core.chunk;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Footprint;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;

/** Values that have no narrower form than their vector. */
public record PlainChunk(FlatVector values) implements Chunk {
  @Override
  public int size() {
    return values.size();
  }

  @Override
  public long retainedBytes() {
    return Footprint.of(values);
  }

  @Override
  public Vector read(int from, int count, Scratch scratch) {
    return take(scratch.sequence(from, count), count, scratch);
  }

  @Override
  public Vector take(int[] rows, int count, Scratch scratch) {
    return values.take(rows, count, scratch);
  }
}
