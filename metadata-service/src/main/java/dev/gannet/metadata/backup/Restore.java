package dev.gannet.metadata.backup;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.StoredObject;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * Fills new stores from a backup. Nothing starts on them until it is done, and running it again
 * carries on.
 */
public final class Restore {
  private Restore() {}

  /**
   * The new cluster's incarnation is above the backup's, so its versions are too, whatever its
   * store counts from.
   */
  public static Backup.Result run(
      Archive archive,
      BackupIndex index,
      KeyValueStore store,
      ObjectStore objects,
      Executor threads) {
    List<StoredObject> wanted = archive.objects(index);
    // The name holds the version, because another place may have another backup of this number.
    ClusterIdentity identity =
        ClusterIdentity.establishForRestore(
            store,
            objects,
            index.version().incarnation() + 1,
            archive.cluster() + "/" + index.version());
    Transfer.Totals totals =
        new Transfer(
                new Transfer.Side(archive.store(), Archive.OBJECTS), new Transfer.Side(objects, ""))
            .copy(wanted, false, threads);
    for (String chunk : index.pairs()) {
      List<Tuple> pairs = archive.chunk(chunk);
      store.run(
          transaction -> {
            if (!identity.isStillRestoring(transaction)) {
              throw SqlError.of(
                  SqlState.OBJECT_IN_USE, "another restore into these stores has finished first");
            }
            pairs.forEach(pair -> transaction.set(pair.getBytes(0), pair.getBytes(1)));
            return pairs;
          });
    }
    identity.finishRestore(store);
    return new Backup.Result(index, totals);
  }
}
