package dev.gannet.executor.checkpoint;

import dev.gannet.core.control.CheckpointCalls;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Deletes the checkpoints of queries that have ended. */
public final class CheckpointCleaner implements CheckpointCalls {
  private static final int PAGE = 1000;

  private final ObjectStore store;

  public CheckpointCleaner(ObjectStore store) {
    this.store = store;
  }

  @Override
  public void discard(String prefix) {
    var _ = store.list(prefix, "", PAGE).thenAccept(page -> delete(prefix, page));
  }

  private void delete(String prefix, List<ObjectStore.Entry> page) {
    CompletableFuture<Void> deleted =
        CompletableFuture.allOf(
            page.stream()
                .map(entry -> store.delete(entry.key()))
                .toArray(CompletableFuture<?>[]::new));
    if (page.size() == PAGE) {
      var _ = deleted.thenRun(() -> discard(prefix));
    }
  }
}
