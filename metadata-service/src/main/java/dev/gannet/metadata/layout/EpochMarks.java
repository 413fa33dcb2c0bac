package dev.gannet.metadata.layout;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.ObjectStore;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Notes the last start in the object store. That exposes a metadata store that has been put back
 * from an old copy, under which newer files would pass for garbage and their names be used again.
 */
public final class EpochMarks {
  private static final String PREFIX = "epochs/";

  private final ObjectStore objects;
  private final Set<String> older;

  /** Fails if the object store has seen an epoch that the metadata store has not. */
  public EpochMarks(KeyValueStore store, ObjectStore objects) {
    this.objects = objects;
    // Read first: a process that starts meanwhile is then not from the future.
    older =
        Blobs.sizes(objects, PREFIX).keySet().stream()
            .filter(key -> key.matches(PREFIX + "\\d{1,18}"))
            .collect(Collectors.toCollection(TreeSet::new));
    long seen =
        older.stream()
            .mapToLong(key -> Long.parseLong(key.substring(PREFIX.length())))
            .max()
            .orElse(0);
    long unused = store.run(reader -> IdSequence.firstFree(reader, IdSequence.Counter.EPOCH));
    if (seen >= unused) {
      throw SqlError.of(
              SqlState.CONFIG_FILE_ERROR, "the metadata store is older than the object store")
          .detail(
              "The object store has seen epoch %d, and the metadata store only epoch %d.",
              seen, unused - 1)
          .hint("Use the current metadata store, or restore a backup into new stores.");
    }
  }

  public void add(long epoch) {
    try {
      Blobs.write(objects, PREFIX + epoch, new byte[0]);
      Blobs.delete(objects, older);
    } catch (SqlError ignored) {
      // A server must start on a full disk, so that tables can be dropped.
    }
  }
}
