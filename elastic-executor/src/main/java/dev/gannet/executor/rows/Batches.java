package dev.gannet.executor.rows;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.function.ObjIntConsumer;

/** Facts about batches that operators agree on. */
public final class Batches {
  /** What an operator gives when it has done some work but has no rows yet. */
  public static final Batch EMPTY = new Batch(new Vector[0], 0);

  /** The rows that a thread takes at once, and the fewest that are worth another thread. */
  public static final int MORSEL_ROWS = 16 * Chunk.BLOCK_ROWS;

  private Batches() {}

  /** Passes rows that an operator holds as batches, each with the number of its first row. */
  public static void forEachSlice(Batch rows, Scratch scratch, ObjIntConsumer<Batch> action) {
    for (int from = 0; from < rows.size(); from += Batch.DEFAULT_ROWS) {
      Scratch.Mark mark = scratch.mark();
      action.accept(
          rows.slice(from, Math.min(Batch.DEFAULT_ROWS, rows.size() - from), scratch), from);
      scratch.release(mark);
    }
  }

  public static int threadsWorthUsing(long rows) {
    return Math.clamp(Math.ceilDiv(rows, MORSEL_ROWS), 1, Integer.MAX_VALUE);
  }
}
