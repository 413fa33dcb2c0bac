package dev.gannet.executor.sort;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sorts one thread's rows into runs. Under a limit it keeps only the rows that may still count. */
public final class SortSink implements Sink {
  /** Rows and the order to read them in. */
  record Run(Batch rows, int[] order, int size) {}

  private static final int RUN_ROWS = 1 << 20;
  private static final long RUN_BYTES = 256 << 20;

  private final RowOrder order;
  private final long limit;
  private final Reservation reservation;
  private final List<Run> runs = new ArrayList<>();
  private BatchBuilder open;
  private long runBytes;

  /** The keys of the last row within the limit so far. No row that is not before it can count. */
  private FlatVector @Nullable [] cutoff;

  SortSink(RowOrder order, long limit, QueryMemory memory) {
    this.order = order;
    this.limit = limit;
    reservation = memory.reservation();
    open = new BatchBuilder(order.types());
  }

  @Override
  public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
    open.add(cutoff == null ? batch : before(cutoff, batch, scratch), scratch);
    reservation.set(
        runBytes + 2 * open.retainedBytes() + (long) RowSorter.BYTES_PER_ROW * open.size());
    if (open.size() / 2 >= limit) {
      trim();
    } else if (open.size() >= RUN_ROWS || open.retainedBytes() >= RUN_BYTES) {
      closeRun();
    }
    return READY;
  }

  @Override
  public CompletableFuture<?> finish(Scratch scratch) {
    closeRun();
    reservation.set(runBytes);
    return READY;
  }

  List<Run> runs() {
    return runs;
  }

  void release() {
    runs.clear();
    reservation.set(0);
  }

  private Batch before(FlatVector[] bound, Batch batch, Scratch scratch) {
    FlatVector[] keys = order.keysOf(batch, scratch);
    int[] rows = scratch.ints(batch.size());
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (order.compare(keys, row, bound, 0) < 0) {
        rows[count++] = row;
      }
    }
    return batch.take(rows, count, scratch);
  }

  private void trim() {
    Batch rows = open.build();
    int[] sorted = RowSorter.sort(order, rows);
    open = new BatchBuilder(order.types());
    open.add(rows.take(sorted, (int) limit, Scratch.OWNED), Scratch.OWNED);
    cutoff =
        order.keysOf(
            open.build().take(new int[] {(int) limit - 1}, 1, Scratch.OWNED), Scratch.OWNED);
  }

  private void closeRun() {
    if (open.size() > 0) {
      Batch rows = open.build();
      runs.add(new Run(rows, RowSorter.sort(order, rows), (int) Math.min(limit, rows.size())));
      runBytes += open.retainedBytes() + 4L * rows.size();
      open = new BatchBuilder(order.types());
    }
  }
}
