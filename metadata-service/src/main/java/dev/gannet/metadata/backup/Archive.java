package dev.gannet.metadata.backup;

import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.StoredObject;
import dev.gannet.metadata.layout.Tuples;
import dev.gannet.objectstore.ObjectStore;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/**
 * The backups of one cluster, in an object store of their own. They share whatever has not changed
 * between them.
 */
public final class Archive {
  static final String OBJECTS = "objects/";
  static final String CHUNKS = "chunks/";

  private static final String INDEXES = "backups/";
  private static final String MARKER = "gannet-backup";
  private static final int HASH_BYTES = 32;

  private final ObjectStore store;
  private final UUID cluster;

  private Archive(ObjectStore store, UUID cluster) {
    this.store = store;
    this.cluster = cluster;
  }

  /** One that exists. */
  public static Archive open(ObjectStore store) {
    return new Archive(
        store, ClusterIdentity.readMarker(store, MARKER).orElseThrow(Archive::noBackup));
  }

  /**
   * One for a cluster, which an empty store becomes. Only within a cluster does a key name one
   * content.
   */
  static Archive openFor(ClusterIdentity identity, ObjectStore store) {
    if (Blobs.isEmpty(store)) {
      identity.writeMarker(store, MARKER);
    }
    UUID found =
        ClusterIdentity.readMarker(store, MARKER)
            .orElseThrow(() -> unusable("is neither empty nor a backup"));
    if (!found.equals(identity.id())) {
      throw unusable("holds backups of another cluster");
    }
    return new Archive(store, found);
  }

  private static SqlError unusable(String why) {
    return SqlError.of(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the place to back up to %s", why)
        .hint("Give a new directory or prefix.");
  }

  private static SqlError noBackup() {
    return SqlError.of(
        SqlState.UNDEFINED_FILE, "the place to restore from holds no finished backup");
  }

  ObjectStore store() {
    return store;
  }

  UUID cluster() {
    return cluster;
  }

  /** Of the finished backups, oldest first. */
  public List<Long> numbers() {
    return Blobs.sizes(store, INDEXES).keySet().stream()
        .map(key -> key.substring(INDEXES.length()))
        .filter(name -> name.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .sorted()
        .toList();
  }

  public BackupIndex latest() {
    return index(numbers().stream().max(Long::compare).orElseThrow(Archive::noBackup));
  }

  public BackupIndex index(long number) {
    String key = INDEXES + number;
    byte[] bytes =
        Blobs.await(store.readAll(key))
            .orElseThrow(
                () -> SqlError.of(SqlState.UNDEFINED_FILE, "backup %d does not exist", number));
    int end = Math.max(0, bytes.length - HASH_BYTES);
    byte[] content = Arrays.copyOf(bytes, end);
    if (!Arrays.equals(hash(content).asBytes(), Arrays.copyOfRange(bytes, end, bytes.length))) {
      throw damaged(key);
    }
    return BackupIndex.decode(number, Tuple.fromBytes(content));
  }

  /** Finishes a backup, all of whose chunks and objects are durable. */
  void publish(BackupIndex index) {
    byte[] content = index.encode().pack();
    Blobs.write(
        store, INDEXES + index.number(), ByteArrayUtil.join(content, hash(content).asBytes()));
  }

  void deleteIndex(long number) {
    Blobs.await(store.delete(INDEXES + number));
  }

  /** A chunk is named by its content. */
  static String chunkKey(byte[] content) {
    return CHUNKS + hash(content);
  }

  /** The records of a chunk. */
  List<Tuple> chunk(String key) {
    byte[] content =
        Blobs.await(store.readAll(key))
            .orElseThrow(
                () -> SqlError.of(SqlState.UNDEFINED_FILE, "backup object \"%s\" is missing", key));
    if (!chunkKey(content).equals(key)) {
      throw damaged(key);
    }
    return Tuples.records(Tuple.fromBytes(content)).toList();
  }

  List<StoredObject> objects(BackupIndex index) {
    return index.objects().stream()
        .flatMap(key -> chunk(key).stream())
        .map(
            object ->
                new StoredObject(object.getString(0), object.getLong(1), Tuples.integer(object, 2)))
        .toList();
  }

  static Tuple record(StoredObject object) {
    return Tuple.from(object.key(), object.bytes(), object.checksum());
  }

  private static HashCode hash(byte[] content) {
    return Hashing.sha256().hashBytes(content);
  }

  private static SqlError damaged(String key) {
    return SqlError.of(SqlState.DATA_CORRUPTED, "backup object \"%s\" is damaged", key);
  }
}
