package dev.gannet.metadata.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueReader;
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
 * @param restoring names the backup that the stores are being filled from; otherwise empty
 */
public record ClusterIdentity(UUID id, int incarnation, boolean marked, String restoring) {
  /** The version of everything in this package. */
  public static final int FORMAT = 1;

  private static final int FIRST_INCARNATION = 1;
  private static final String MARKER = "gannet-cluster";

  /** Checks that the stores belong together, or pairs them if both are new. */
  public static ClusterIdentity establish(KeyValueStore store, ObjectStore objects) {
    return pair(store, objects, FIRST_INCARNATION, "");
  }

  /**
   * Pairs new stores for a restore, or finds them as an unfinished restore of the same backup left
   * them. The cluster gets a new id, so that its stores are never mixed with the original's.
   */
  public static ClusterIdentity establishForRestore(
      KeyValueStore store, ObjectStore objects, int incarnation, String backup) {
    if (!exists(store) && !Blobs.isEmpty(objects)) {
      throw notEmpty("object store");
    }
    return pair(store, objects, incarnation, backup);
  }

  /** Whether a metadata store holds a cluster. */
  public static boolean exists(KeyValueStore store) {
    return store.run(ClusterIdentity::read).isPresent();
  }

  private static ClusterIdentity pair(
      KeyValueStore store, ObjectStore objects, int incarnation, String restoring) {
    // Read first: a marker that another new process writes meanwhile is then not a stranger's.
    Optional<UUID> marker = readMarker(objects, MARKER);
    ClusterIdentity identity =
        store.run(
            transaction ->
                read(transaction)
                    .orElseGet(
                        () -> {
                          if (marker.isPresent()) {
                            throw mismatch("no cluster", marker);
                          }
                          return new ClusterIdentity(
                                  UUID.randomUUID(), incarnation, false, restoring)
                              .write(transaction);
                        }));
    if (!identity.restoring().equals(restoring)) {
      throw restoring.isEmpty()
          ? SqlError.of(
                  SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                  "a restore into these stores has not finished")
              .hint("Run the same gannet restore again.")
          : notEmpty("metadata store");
    }
    if (marker.isEmpty() && !identity.marked()) {
      identity.writeMarker(objects, MARKER);
    }
    identity.verify(objects);
    return identity.marked()
        ? identity
        : store.run(
            transaction -> {
              ClusterIdentity stored = read(transaction).orElseThrow();
              return new ClusterIdentity(
                      stored.id(), stored.incarnation(), true, stored.restoring())
                  .write(transaction);
            });
  }

  /** Names the cluster and its incarnation. */
  public String name() {
    return id + "/" + incarnation;
  }

  /** Fails unless an object store is this cluster's. */
  public void verify(ObjectStore objects) {
    verify(id, objects);
  }

  /** For a process that has only the cluster's {@link #name}. */
  public static void requireStoreOf(String name, ObjectStore objects) {
    verify(UUID.fromString(name.substring(0, name.indexOf('/'))), objects);
  }

  private static void verify(UUID id, ObjectStore objects) {
    Optional<UUID> found = readMarker(objects, MARKER);
    if (!found.equals(Optional.of(id))) {
      throw mismatch(id.toString(), found);
    }
  }

  /** Makes a transaction commit only while the restore is unfinished. Says whether it is. */
  public boolean isStillRestoring(KeyValueTransaction transaction) {
    return read(transaction).equals(Optional.of(this));
  }

  /** Lets processes start. */
  public void finishRestore(KeyValueStore store) {
    store.run(new ClusterIdentity(id, incarnation, true, "")::write);
  }

  private static Optional<ClusterIdentity> read(KeyValueReader reader) {
    return Optional.ofNullable(reader.get(KeySpace.CLUSTER.key()))
        .map(Tuple::fromBytes)
        .map(
            stored -> {
              checkFormat("metadata store", stored.getLong(0));
              return new ClusterIdentity(
                  stored.getUUID(1),
                  Tuples.integer(stored, 2),
                  stored.getBoolean(3),
                  stored.getString(4));
            });
  }

  private ClusterIdentity write(KeyValueTransaction transaction) {
    transaction.set(
        KeySpace.CLUSTER.key(), Tuple.from(FORMAT, id, incarnation, marked, restoring).pack());
    return this;
  }

  /** The cluster that an object names, if it exists. */
  public static Optional<UUID> readMarker(ObjectStore objects, String key) {
    // A cache must not answer for a store that has been swapped.
    objects.forget(key);
    return Blobs.await(objects.readAll(key)).map(bytes -> parseMarker(key, bytes));
  }

  private static UUID parseMarker(String key, byte[] bytes) {
    String[] fields = new String(bytes, UTF_8).strip().split(" ", 2);
    try {
      checkFormat(key.equals(MARKER) ? "object store" : "backup", Long.parseLong(fields[0]));
      return UUID.fromString(fields[fields.length - 1]);
    } catch (IllegalArgumentException e) {
      throw SqlError.of(SqlState.DATA_CORRUPTED, "object \"%s\" is damaged", key).causedBy(e);
    }
  }

  /** Writes an object that names the format and this cluster, unless one is there. */
  public void writeMarker(ObjectStore objects, String key) {
    Blobs.writeIfAbsent(objects, key, (FORMAT + " " + id + "\n").getBytes(UTF_8));
  }

  public static void checkFormat(String what, long format) {
    if (format > FORMAT) {
      throw SqlError.of(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "the %s was written by a newer version of Gannet",
              what)
          .detail("It has format %d, and this version reads up to format %d.", format, FORMAT);
    }
  }

  private static SqlError notEmpty(String store) {
    return SqlError.of(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the %s to restore into is not empty", store)
        .hint(
            "A restore never overwrites. Give new stores with --data, or with --metadata and"
                + " --store.");
  }

  private static SqlError mismatch(String inMetadata, Optional<UUID> inObjects) {
    return SqlError.of(
            SqlState.CONFIG_FILE_ERROR,
            "the metadata store and the object store do not belong to the same cluster")
        .detail(
            "The metadata store names %s, and the object store %s.",
            inMetadata, inObjects.map(UUID::toString).orElse("no cluster"))
        .hint("Check the options --data, --metadata and --store.");
  }
}
