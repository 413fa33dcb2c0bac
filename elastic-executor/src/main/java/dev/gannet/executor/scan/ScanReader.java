package dev.gannet.executor.scan;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.rows.Batches;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads morsels for one driver, a block at a time. */
final class ScanReader implements Source {
  private final MorselQueue morsels;
  private final boolean leads;
  private final BlockFilter filter;
  private final List<Integer> outputs;
  private final int batchRows;
  private final BlockRows rows = new BlockRows();
  private Morsel morsel = Morsel.NONE;
  private int next;

  /** The reader that leads starts at once; the others wait until there is enough to share. */
  ScanReader(
      MorselQueue morsels,
      boolean leads,
      BlockFilter filter,
      List<Integer> outputs,
      int batchRows) {
    this.morsels = morsels;
    this.leads = leads;
    this.filter = filter;
    this.outputs = outputs;
    this.batchRows = batchRows;
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    if (next == morsel.to()) {
      Morsel taken = isWaitingToJoin() ? null : morsels.poll();
      if (taken == null) {
        return null;
      }
      morsel = taken;
      next = taken.from();
      filter.adapt();
      return Batches.EMPTY;
    }
    int count =
        Math.min(
            Math.min(batchRows, morsel.to() - next), Chunk.BLOCK_ROWS - next % Chunk.BLOCK_ROWS);
    rows.reset(morsel.chunks(), next, count);
    next += count;
    return filter.apply(rows, morsel.deleted(), scratch)
        ? rows.widen(outputs, scratch)
        : Batches.EMPTY;
  }

  @Override
  public @Nullable CompletableFuture<?> more() {
    return isWaitingToJoin() ? morsels.worthSharing() : morsels.more();
  }

  @Override
  public void close() {
    morsels.worthSharing().complete(null);
  }

  private boolean isWaitingToJoin() {
    return !leads && !morsels.worthSharing().isDone();
  }
}
