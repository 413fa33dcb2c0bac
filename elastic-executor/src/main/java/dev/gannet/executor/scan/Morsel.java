package dev.gannet.executor.scan;

import dev.gannet.core.chunk.Chunk;

/** Consecutive rows of a decoded row group, which begin at a block's start. */
record Morsel(Chunk[] chunks, int from, int to) {
  static final Morsel NONE = new Morsel(new Chunk[0], 0, 0);

  int size() {
    return to - from;
  }
}
