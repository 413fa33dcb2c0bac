package dev.gannet.executor.scan;

import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.Splits;
import dev.gannet.core.storage.Split;
import dev.gannet.executor.pipeline.TaskContext;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Fetches one scan's splits from the coordinator. An executor that gets through them quickly asks
 * for several at once, which hides the round trip. A slow one holds few that others could steal.
 */
final class SplitFeed {
  private static final long BATCH_NANOS = 20_000_000;
  private static final int MAX_BATCH = 32;

  private final TaskContext context;
  private final CoordinatorCalls coordinator;
  private final int scan;
  private final ArrayDeque<Split> fetched = new ArrayDeque<>();
  private CompletableFuture<?> previous = CompletableFuture.completedFuture(null);
  private boolean last;
  private int batch = 2;
  private long askedAt;

  SplitFeed(TaskContext context, CoordinatorCalls coordinator, int scan) {
    this.context = context;
    this.coordinator = coordinator;
    this.scan = scan;
    add(context.task().firstSplits().getOrDefault(scan, Splits.NO_MORE));
  }

  /** Each call is answered after the one before, so only one at a time touches the rest. */
  synchronized CompletableFuture<Optional<Split>> next() {
    CompletableFuture<Optional<Split>> next = previous.thenCompose(_ -> take());
    previous = next;
    return next;
  }

  private CompletableFuture<Optional<Split>> take() {
    if (!fetched.isEmpty() || last) {
      return CompletableFuture.completedFuture(Optional.ofNullable(fetched.poll()));
    }
    long now = System.nanoTime();
    if (askedAt != 0) {
      batch = Math.clamp(now - askedAt < BATCH_NANOS ? 2L * batch : batch / 2, 1, MAX_BATCH);
    }
    askedAt = now;
    return coordinator
        .nextSplits(context.task().attempt(), scan, context.node(), batch)
        .thenAccept(this::add)
        .thenCompose(_ -> take());
  }

  private void add(Splits more) {
    fetched.addAll(more.splits());
    last = more.last();
  }
}
