package dev.gannet.objectstore;

import java.util.concurrent.CompletableFuture;

/** An object being written, by one thread at a time. No call blocks. */
public interface Upload {
  /** Queues bytes, which nobody may change afterwards. Completes when they are no longer held. */
  CompletableFuture<Void> append(byte[] bytes);

  /**
   * Completes when the object is visible and durable. It fails if an append did, or with {@code
   * DUPLICATE_FILE} if the key is taken.
   */
  CompletableFuture<Void> finish();

  /** Discards an unfinished object. */
  void abort();
}
