package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.objectstore.ObjectStore;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/**
 * Stands between tuples of any size and the store's small values. A payload is the tuple itself, or
 * points to a manifest in the object store that holds it.
 */
public final class Payloads {
  private static final int INLINE = 1;
  private static final int MANIFEST = 2;

  private final ObjectStore objects;
  private final Supplier<String> names;

  /** Takes the names of new manifests, each {@code EPOCH-NUMBER}, from a supplier. */
  public Payloads(ObjectStore objects, Supplier<String> names) {
    this.objects = objects;
    this.names = names;
  }

  /** The payload for a tuple. If that takes a manifest, it is durable by now. */
  public Tuple save(Tuple content, int maxInlineBytes) {
    if (content.getPackedSize() <= maxInlineBytes) {
      return Tuple.from(INLINE, content);
    }
    byte[] bytes = content.pack();
    String key = "manifests/" + names.get();
    Blobs.write(objects, key, bytes);
    return Tuple.from(MANIFEST, key, bytes.length, checksum(bytes));
  }

  public Tuple load(Tuple payload) {
    return switch (Tuples.integer(payload, 0)) {
      case INLINE -> payload.getNestedTuple(1);
      case MANIFEST -> {
        String key = payload.getString(1);
        byte[] bytes = Blobs.await(objects.read(key, 0, Tuples.integer(payload, 2)));
        if (checksum(bytes) != payload.getLong(3)) {
          throw SqlError.of(SqlState.DATA_CORRUPTED, "manifest \"%s\" is damaged", key)
              .detail("Its checksum is not the one that was committed.");
        }
        yield Tuple.fromBytes(bytes);
      }
      default -> throw Tuples.unknown("kind of payload", payload.get(0));
    };
  }

  private static long checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return crc.getValue();
  }

  /** The object that a payload points to, if any. */
  public static Optional<StoredObject> manifest(Tuple payload) {
    return payload.getLong(0) == MANIFEST
        ? Optional.of(
            new StoredObject(payload.getString(1), payload.getLong(2), (int) payload.getLong(3)))
        : Optional.empty();
  }

  /** The size of the tuple that a payload stands for. */
  public static long bytes(Tuple payload) {
    return manifest(payload)
        .map(StoredObject::bytes)
        .orElseGet(() -> (long) payload.getPackedSize());
  }
}
