package dev.gannet.metadata.backup;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.metadata.layout.StoredObject;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.util.Collection;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Copies objects from one store to another, and checks each against the checksum that was committed
 * before it becomes visible.
 */
public final class Transfer {
  private static final int PIECE_BYTES = 8 << 20;

  /** How many objects a backup holds and how many of them had to be copied. */
  public record Totals(long objects, long bytes, long copiedObjects, long copiedBytes) {}

  /** A store, and what its keys have in front of the cluster's own. */
  record Side(ObjectStore store, String prefix) {}

  private final Side from;
  private final Side to;

  Transfer(Side from, Side to) {
    this.from = from;
    this.to = to;
  }

  /**
   * Copies the objects that are not there yet.
   *
   * @param verify whether to read those that are, and replace the damaged ones
   */
  Totals copy(Collection<StoredObject> objects, boolean verify, Executor threads) {
    Map<String, Long> present = Blobs.sizes(to.store(), to.prefix());
    Queue<StoredObject> copied = new ConcurrentLinkedQueue<>();
    AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    objects.stream()
        .map(
            object ->
                CompletableFuture.runAsync(
                    () -> {
                      try {
                        if (failure.get() == null
                            && copyIfNeeded(
                                object, present.get(to.prefix() + object.key()), verify)) {
                          copied.add(object);
                        }
                      } catch (RuntimeException e) {
                        failure.compareAndSet(null, e);
                      }
                    },
                    threads))
        .toList()
        .forEach(Blobs::await);
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
    return new Totals(objects.size(), bytes(objects), copied.size(), bytes(copied));
  }

  private static long bytes(Collection<StoredObject> objects) {
    return objects.stream().mapToLong(StoredObject::bytes).sum();
  }

  private boolean copyIfNeeded(StoredObject object, @Nullable Long bytesThere, boolean verify) {
    String key = to.prefix() + object.key();
    if (bytesThere != null
        && bytesThere == object.bytes()
        && (!verify || read(to, object, _ -> {}))) {
      return false;
    }
    Upload upload = to.store().create(key);
    try {
      if (!read(from, object, piece -> Blobs.await(upload.append(piece)))) {
        throw SqlError.of(
                SqlState.DATA_CORRUPTED, "object \"%s\" is damaged", from.prefix() + object.key())
            .detail("Its checksum is not the one that was committed.");
      }
      if (bytesThere != null) {
        Blobs.await(to.store().delete(key));
      }
      // Whoever else has put it there meanwhile has checked it too.
      Blobs.awaitUnlessTaken(upload.finish());
      return true;
    } catch (RuntimeException e) {
      upload.abort();
      throw e;
    }
  }

  /** Says whether the checksum is right. */
  private static boolean read(Side side, StoredObject object, Consumer<byte[]> pieces) {
    CRC32C checksum = new CRC32C();
    for (long offset = 0; offset < object.bytes(); offset += PIECE_BYTES) {
      byte[] piece =
          Blobs.await(
              side.store()
                  .read(
                      side.prefix() + object.key(),
                      offset,
                      (int) Math.min(PIECE_BYTES, object.bytes() - offset)));
      checksum.update(piece);
      pieces.accept(piece);
    }
    return (int) checksum.getValue() == object.checksum();
  }
}
