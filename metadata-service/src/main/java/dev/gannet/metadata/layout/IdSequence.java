package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;

/** Ids that nobody else ever gets, leased in ranges. What a process does not use is skipped. */
public final class IdSequence {
  /** The counters. Their numbers are stored. */
  public enum Counter {
    EPOCH(1, 1, Long.MAX_VALUE, 1),
    /** PostgreSQL keeps the lower OIDs for what is built in. */
    OID(2, CatalogObject.FIRST_OID, CatalogObject.END_OF_OIDS, 256),
    STORAGE(3, 1, Long.MAX_VALUE, 256),
    FILE(4, 1, Long.MAX_VALUE, 65_536);

    private final int number;
    private final long first;
    private final long end;
    private final int lease;

    Counter(int number, long first, long end, int lease) {
      this.number = number;
      this.first = first;
      this.end = end;
      this.lease = lease;
    }
  }

  private final KeyValueStore store;
  private final Counter counter;
  private long next;
  private long leasedUntil;

  public IdSequence(KeyValueStore store, Counter counter) {
    this.store = store;
    this.counter = counter;
  }

  public synchronized long next() {
    if (next == leasedUntil) {
      next = store.run(transaction -> lease(transaction, counter));
      leasedUntil = next + counter.lease;
    }
    return next++;
  }

  /** The lowest id that nobody has yet. */
  public static long firstFree(KeyValueReader reader, Counter counter) {
    byte[] value = reader.get(KeySpace.COUNTER.key(counter.number));
    return value == null ? counter.first : Tuple.fromBytes(value).getLong(0);
  }

  /** Leases a range as part of a larger transaction, and gives its first id. */
  public static long lease(KeyValueTransaction transaction, Counter counter) {
    byte[] key = KeySpace.COUNTER.key(counter.number);
    long start = firstFree(transaction, counter);
    if (start > counter.end - counter.lease) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "the cluster has used all %s ids", counter);
    }
    transaction.set(key, Tuple.from(start + counter.lease).pack());
    return start;
  }
}
