package dev.gannet.executor.scan;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.rows.Selections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one block that have passed the filters so far. */
final class BlockRows {
  private final int[] selected = new int[Chunk.BLOCK_ROWS];
  private Chunk[] chunks = {};
  private int from;
  private int span;
  private int count;

  void reset(Chunk[] chunks, int from, int count) {
    this.chunks = chunks;
    this.from = from;
    this.count = count;
    span = count;
  }

  Chunk chunk(int column) {
    return chunks[column];
  }

  int from() {
    return from;
  }

  int end() {
    return from + span;
  }

  int count() {
    return count;
  }

  /** Whether no row has been dropped, in which case {@link #selected} means nothing. */
  boolean isWhole() {
    return count == span;
  }

  /** The row numbers in the chunks. */
  int[] selected() {
    return selected;
  }

  /** Notes that a filter has left this many rows in {@link #selected}. */
  void narrowTo(int kept) {
    count = kept;
  }

  /** Keeps the present rows at these positions. */
  void keep(int[] positions, int kept) {
    if (isWhole()) {
      for (int i = 0; i < kept; i++) {
        selected[i] = from + positions[i];
      }
    } else {
      Selections.keep(selected, positions, kept);
    }
    count = kept;
  }

  void dropNulls(boolean @Nullable [] nulls) {
    if (nulls != null) {
      count = Selections.dropNulls(nulls, spelledOut(), count);
    }
  }

  /** Gives {@link #selected}, filled in even if no row has been dropped. */
  int[] spelledOut() {
    if (isWhole()) {
      for (int i = 0; i < count; i++) {
        selected[i] = from + i;
      }
    }
    return selected;
  }

  Vector widen(int column, Scratch scratch) {
    return isWhole()
        ? chunks[column].read(from, count, scratch)
        : chunks[column].take(selected, count, scratch);
  }

  Batch widen(List<Integer> columns, Scratch scratch) {
    Vector[] vectors = new Vector[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = widen(columns.get(i), scratch);
    }
    return new Batch(vectors, count);
  }
}
