package dev.gannet.metadata.simulation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * An object store as one process reaches it. A change is visible before it is synced, and a crash
 * may undo it until then.
 */
final class FaultyObjects implements ObjectStore {
  /** What the processes share. */
  static final class Bucket {
    final TreeMap<String, byte[]> objects = new TreeMap<>();
    final Set<String> uploads = new TreeSet<>();
    private final BiConsumer<Node, String> onDelete;

    Bucket(BiConsumer<Node, String> onDelete) {
      this.onDelete = onDelete;
    }
  }

  private final Node node;
  private final Bucket bucket;
  private final Map<String, Runnable> unsynced = new TreeMap<>();

  FaultyObjects(Node node, Bucket bucket) {
    this.node = node;
    this.bucket = bucket;
  }

  void dropUnsynced() {
    unsynced.values().stream()
        .filter(_ -> node.world.random.nextBoolean())
        .forEach(
            undo -> {
              node.world.count("dropped write");
              undo.run();
            });
  }

  private <T> CompletableFuture<T> call(boolean writes, Supplier<T> work) {
    try {
      node.beforeCall(writes);
      if (node.world.strikes("failed object call", 0.005)) {
        throw SqlError.of(
            writes ? SqlState.DISK_FULL : SqlState.IO_ERROR, "the object store failed");
      }
      T result = work.get();
      if (writes && node.world.strikes("lost object reply", 0.005)) {
        throw SqlError.of(SqlState.IO_ERROR, "the object store did not reply");
      }
      return CompletableFuture.completedFuture(result);
    } catch (SqlError e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Void> change(Runnable work) {
    return call(
        true,
        () -> {
          work.run();
          return null;
        });
  }

  private void sync(String key, Runnable undo) {
    unsynced.put(key, undo);
    node.beforeReply();
    if (node.world.bug != Bug.NO_SYNC || !key.startsWith("data/")) {
      unsynced.remove(key);
    }
  }

  @Override
  public CompletableFuture<byte[]> read(String key, long offset, int length) {
    return readAll(key)
        .thenApply(
            found ->
                Arrays.copyOfRange(
                    found.orElseThrow(
                        () -> SqlError.of(SqlState.UNDEFINED_FILE, "object %s is missing", key)),
                    (int) offset,
                    (int) offset + length));
  }

  @Override
  public CompletableFuture<Optional<byte[]>> readAll(String key) {
    return call(false, () -> Optional.ofNullable(bucket.objects.get(key)));
  }

  @Override
  public Upload create(String key) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    return new Upload() {
      @Override
      public CompletableFuture<Void> append(byte[] bytes) {
        return change(
            () -> {
              bucket.uploads.add(key);
              content.writeBytes(bytes);
            });
      }

      @Override
      public CompletableFuture<Void> finish() {
        return change(
            () -> {
              if (!bucket.uploads.remove(key)) {
                throw SqlError.of(SqlState.IO_ERROR, "the upload of %s was discarded", key);
              } else if (bucket.objects.putIfAbsent(key, content.toByteArray()) != null) {
                throw SqlError.of(SqlState.DUPLICATE_FILE, "object %s exists", key);
              }
              // Nothing outside this process's own names is undone, as another may have relied on
              // seeing it.
              sync(
                  key,
                  key.matches("(data|manifests|backups)/.*")
                      ? () -> bucket.objects.remove(key)
                      : () -> {});
            });
      }

      @Override
      public void abort() {
        bucket.uploads.remove(key);
      }
    };
  }

  @Override
  public CompletableFuture<List<Entry>> list(String prefix, String after, int limit) {
    return call(
        false,
        () ->
            bucket.objects.subMap(prefix, prefix + Character.MAX_VALUE).entrySet().stream()
                .filter(object -> object.getKey().compareTo(after) > 0)
                .limit(limit)
                .map(object -> new Entry(object.getKey(), object.getValue().length, Instant.EPOCH))
                .toList());
  }

  @Override
  public CompletableFuture<Void> delete(String key) {
    return change(
        () -> {
          byte[] old = bucket.objects.remove(key);
          if (old != null) {
            bucket.onDelete.accept(node, key);
            sync(key, () -> bucket.objects.put(key, old));
          }
        });
  }

  @Override
  public CompletableFuture<Void> discardUploads(Predicate<String> isAbandoned) {
    return change(() -> bucket.uploads.removeIf(isAbandoned));
  }

  @Override
  public void close() {}
}
