package dev.gannet.core.chunk;

import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.Footprint;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;

/** Repeated values as narrow codes. */
public record DictionaryChunk(Dictionary dictionary, NarrowArray codes) implements Chunk {
  /** Copies the first {@code size} codes. A NULL is the code of a NULL entry. */
  public static DictionaryChunk of(Dictionary dictionary, int[] codes, int size) {
    return new DictionaryChunk(dictionary, NarrowArray.ofCodes(codes, size, dictionary.size()));
  }

  @Override
  public int size() {
    return codes.size();
  }

  @Override
  public long retainedBytes() {
    return Footprint.of(dictionary.entries()) + codes.retainedBytes();
  }

  @Override
  public Vector read(int from, int count, Scratch scratch) {
    int[] wide = scratch.ints(count);
    codes.readCodes(from, count, wide);
    return new DictionaryVector(dictionary, wide, count);
  }

  @Override
  public Vector take(int[] rows, int count, Scratch scratch) {
    int[] wide = scratch.ints(count);
    codes.takeCodes(rows, count, wide);
    return new DictionaryVector(dictionary, wide, count);
  }
}
