package dev.gannet.objectstore;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Blobs that are written once and never change. Keys are paths with {@code /}. Futures complete on
 * the store's own threads, and fail with a {@code SqlError} that names the key and the cause.
 */
public interface ObjectStore extends AutoCloseable {
  /** An object in a listing. */
  record Entry(String key, long bytes, Instant written) {}

  /** Exactly these bytes of an object. */
  CompletableFuture<byte[]> read(String key, long offset, int length);

  /** A whole object, if it exists. */
  CompletableFuture<Optional<byte[]>> readAll(String key);

  /** Starts an object, which is invisible until it is finished. */
  Upload create(String key);

  /**
   * Up to {@code limit} objects under a prefix whose keys are above {@code after}, in key order.
   */
  CompletableFuture<List<Entry>> list(String prefix, String after, int limit);

  /** Removes an object if it exists. */
  CompletableFuture<Void> delete(String key);

  /** Drops any cached copy of an object, because a reader has found its bytes damaged. */
  default void forget(String key) {}

  @Override
  void close();

  /**
   * Frees the unfinished uploads of writers that are gone. A store that cannot tell by itself asks
   * {@code isAbandoned} about each upload's key.
   */
  default CompletableFuture<Void> discardUploads(Predicate<String> isAbandoned) {
    return CompletableFuture.completedFuture(null);
  }
}
