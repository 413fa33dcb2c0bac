package dev.gannet.core.chunk;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Footprint;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One value in every row: a file's id, or a column that is newer than the file. */
public record ConstantChunk(FlatVector value, int size) implements Chunk {
  public static ConstantChunk of(SqlType type, @Nullable Object value, int size) {
    return new ConstantChunk(ConstantVector.of(type, value, size).value(), size);
  }

  @Override
  public long retainedBytes() {
    return Footprint.of(value);
  }

  @Override
  public Vector read(int from, int count, Scratch scratch) {
    return new ConstantVector(value, count);
  }

  @Override
  public Vector take(int[] rows, int count, Scratch scratch) {
    return new ConstantVector(value, count);
  }
}
