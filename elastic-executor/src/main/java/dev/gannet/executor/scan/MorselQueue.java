package dev.gannet.executor.scan;

import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.rows.Batches;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands a scan's rows to its drivers in order, while the next row groups are being loaded. */
final class MorselQueue {
  private final Supplier<CompletableFuture<Optional<Morsel>>> nextRowGroup;
  private final int readAhead;
  private final Deque<CompletableFuture<Optional<Morsel>>> loading = new ArrayDeque<>();
  private final CompletableFuture<Void> worthSharing = new CompletableFuture<>();
  private Morsel rest = Morsel.NONE;
  private long rowsSeen;
  private boolean exhausted;

  /** The supplier gives whole row groups, and then nothing. */
  MorselQueue(Supplier<CompletableFuture<Optional<Morsel>>> nextRowGroup, int readAhead) {
    this.nextRowGroup = nextRowGroup;
    this.readAhead = readAhead;
  }

  /** The next rows, which are none for a pruned row group; null if nothing is ready. */
  synchronized @Nullable Morsel poll() {
    if (rest.size() == 0) {
      while (!exhausted && loading.size() < readAhead) {
        loading.add(nextRowGroup.get());
      }
      if (loading.isEmpty() || !loading.getFirst().isDone()) {
        return null;
      }
      Optional<Morsel> rowGroup = loading.removeFirst().join();
      exhausted |= rowGroup.isEmpty();
      rest = rowGroup.orElse(Morsel.NONE);
      rowsSeen += rest.size();
      if (rowsSeen > Batches.MORSEL_ROWS) {
        worthSharing.complete(null);
      }
    }
    int end = Math.min(rest.to(), rest.from() + Batches.MORSEL_ROWS);
    Morsel morsel = rest.part(rest.from(), end);
    rest = rest.part(end, rest.to());
    return morsel;
  }

  /** When to poll again, or null at the end. */
  synchronized @Nullable CompletableFuture<?> more() {
    if (rest.size() > 0 || (loading.isEmpty() && !exhausted)) {
      return Sink.READY;
    }
    return loading.peekFirst();
  }

  /**
   * Completes when further drivers should join in. Until then one reads alone, so that a small
   * table's rows come in the order in which they were inserted.
   */
  CompletableFuture<Void> worthSharing() {
    return worthSharing;
  }
}
