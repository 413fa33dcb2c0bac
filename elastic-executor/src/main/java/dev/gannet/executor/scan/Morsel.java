package dev.gannet.executor.scan;

import dev.gannet.core.chunk.Chunk;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a decoded row group, which begin at a block's start. */
record Morsel(Chunk[] chunks, @Nullable DeletedRows deleted, int from, int to) {
  static final Morsel NONE = new Morsel(new Chunk[0], null, 0, 0);

  int size() {
    return to - from;
  }

  Morsel part(int start, int end) {
    return new Morsel(chunks, deleted, start, end);
  }
}
