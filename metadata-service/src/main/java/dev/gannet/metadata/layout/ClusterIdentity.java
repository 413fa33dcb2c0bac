package dev.gannet.metadata.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.objectstore.ObjectStore;
import java.util.Optional;
import java.util.UUID;

/**
 * Ties a metadata store to its object store. The first start writes the id to the metadata store,
 * then to the object store, then notes that it did; any later start finishes those steps.
 *
 * @param marked whether the object store is known to carry the id
 */
public record ClusterIdentity(UUID id, int incarnation, boolean marked) {
  /** The version of everything in this package. */
  private static final int FORMAT = 1;

  private static final int FIRST_INCARNATION = 1;
  private static final String MARKER = "gannet-cluster";

  /** Checks that the stores belong together, or pairs them if both are new. */
  public static ClusterIdentity establish(KeyValueStore store, ObjectStore objects) {
    // Read first: a marker that another new process writes meanwhile is then not a stranger's.
    Optional<UUID> marker = readMarker(objects);
    ClusterIdentity identity = store.run(transaction -> readOrCreate(transaction, marker));
    if (marker.isEmpty() && !identity.marked()) {
      writeMarker(objects, identity.id());
    }
    UUID found =
        marker
            .or(() -> readMarker(objects))
            .orElseThrow(() -> mismatch(identity.id().toString(), "no cluster"));
    if (!found.equals(identity.id())) {
      throw mismatch(identity.id().toString(), found.toString());
    }
    return identity.marked()
        ? identity
        : store.run(new ClusterIdentity(found, identity.incarnation(), true)::write);
  }

  private static ClusterIdentity readOrCreate(
      KeyValueTransaction transaction, Optional<UUID> marker) {
    byte[] value = transaction.get(KeySpace.CLUSTER.key());
    if (value != null) {
      Tuple stored = Tuple.fromBytes(value);
      checkFormat("metadata store", stored.getLong(0));
      return new ClusterIdentity(
          stored.getUUID(1), Tuples.integer(stored, 2), stored.getBoolean(3));
    } else if (marker.isPresent()) {
      throw mismatch("no cluster", marker.get().toString());
    }
    return new ClusterIdentity(UUID.randomUUID(), FIRST_INCARNATION, false).write(transaction);
  }

  private ClusterIdentity write(KeyValueTransaction transaction) {
    transaction.set(KeySpace.CLUSTER.key(), Tuple.from(FORMAT, id, incarnation, marked).pack());
    return this;
  }

  private static Optional<UUID> readMarker(ObjectStore objects) {
    return Blobs.await(objects.readAll(MARKER)).map(ClusterIdentity::parseMarker);
  }

  private static UUID parseMarker(byte[] bytes) {
    String[] fields = new String(bytes, UTF_8).strip().split(" ", 2);
    try {
      checkFormat("object store", Long.parseLong(fields[0]));
      return UUID.fromString(fields[fields.length - 1]);
    } catch (IllegalArgumentException e) {
      throw SqlError.of(SqlState.DATA_CORRUPTED, "object \"%s\" is damaged", MARKER).causedBy(e);
    }
  }

  private static void writeMarker(ObjectStore objects, UUID id) {
    try {
      Blobs.write(objects, MARKER, (FORMAT + " " + id + "\n").getBytes(UTF_8));
    } catch (SqlError e) {
      if (e.state() != SqlState.DUPLICATE_FILE) {
        throw e;
      }
    }
  }

  private static void checkFormat(String store, long format) {
    if (format > FORMAT) {
      throw SqlError.of(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "the %s was written by a newer version of Gannet",
              store)
          .detail("It has format %d, and this version reads up to format %d.", format, FORMAT);
    }
  }

  private static SqlError mismatch(String inMetadata, String inObjects) {
    return SqlError.of(
            SqlState.CONFIG_FILE_ERROR,
            "the metadata store and the object store do not belong to the same cluster")
        .detail("The metadata store names %s, and the object store %s.", inMetadata, inObjects)
        .hint("Check the options --data, --metadata and --store.");
  }
}
