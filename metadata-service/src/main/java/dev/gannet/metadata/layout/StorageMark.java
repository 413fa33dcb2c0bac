package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueTransaction;

/**
 * The version of the last commit of some kind to a storage. Reading it lets a commit conflict with
 * that kind alone, where reading the log would make it conflict with every append.
 */
public enum StorageMark {
  DELETE(KeySpace.LAST_DELETE),
  COMPACTION(KeySpace.LAST_COMPACTION);

  private final KeySpace space;

  StorageMark(KeySpace space) {
    this.space = space;
  }

  public void set(KeyValueTransaction transaction, long storage, int incarnation) {
    byte[] value =
        Tuple.from(incarnation, Versionstamp.complete(new byte[KeyValueTransaction.STAMP_BYTES]))
            .pack();
    transaction.setStampedValue(space.key(storage), value, value.length - Versionstamp.LENGTH);
  }

  /** Whether a commit above a version set it. If not, the transaction depends on that. */
  public boolean isAfter(KeyValueReader reader, long storage, Version version) {
    byte[] value = reader.get(space.key(storage));
    return value != null && Timeline.versionAtEnd(Tuple.fromBytes(value)).compareTo(version) > 0;
  }
}
