package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueTransaction;
import java.util.function.LongFunction;

/**
 * The version of the last commit of some kind to a storage. Reading it lets a commit conflict with
 * that kind alone, where reading the log would make it conflict with every append.
 */
public final class StorageMark {
  public static final StorageMark DELETE = new StorageMark(KeySpace.LAST_DELETE::key);
  public static final StorageMark COMPACTION = new StorageMark(KeySpace.LAST_COMPACTION::key);

  /** Of commits that add unique keys without saying which. */
  public static final StorageMark ANY_KEY = key(-1);

  private final LongFunction<byte[]> keyOfStorage;

  private StorageMark(LongFunction<byte[]> keyOfStorage) {
    this.keyOfStorage = keyOfStorage;
  }

  /** Of commits that add a unique key with this hash, which is not negative. */
  public static StorageMark key(int hash) {
    return new StorageMark(storage -> KeySpace.LAST_KEY.key(storage, hash));
  }

  public void set(KeyValueTransaction transaction, long storage, int incarnation) {
    byte[] value =
        Tuple.from(incarnation, Versionstamp.complete(new byte[KeyValueTransaction.STAMP_BYTES]))
            .pack();
    transaction.setStampedValue(
        keyOfStorage.apply(storage), value, value.length - Versionstamp.LENGTH);
  }

  /** Whether a commit above a version set it. If not, the transaction depends on that. */
  public boolean isAfter(KeyValueReader reader, long storage, Version version) {
    byte[] value = reader.get(keyOfStorage.apply(storage));
    return value != null && Timeline.versionAtEnd(Tuple.fromBytes(value)).compareTo(version) > 0;
  }
}
