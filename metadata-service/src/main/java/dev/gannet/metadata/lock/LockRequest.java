package dev.gannet.metadata.lock;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Tuples;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * One entry of a relation's queue. It never changes: whether it is granted follows from those
 * before it.
 *
 * @param number unique in the owner's epoch
 * @param place the versionstamp of the commit that queued it
 */
record LockRequest(
    int relation,
    LockMode mode,
    Owner owner,
    long number,
    int processId,
    long requestedMillis,
    Versionstamp place) {
  /** The place of a request that is not yet stored. */
  static final Versionstamp UNPLACED =
      Versionstamp.complete(new byte[KeyValueTransaction.STAMP_BYTES]);

  /** A transaction. */
  record Owner(long epoch, long transaction) {}

  /**
   * Writes that take no lock look for those that would block them. Keeping these in ranges of their
   * own spares such a write any conflict with the busy queue of updaters.
   */
  private static final int BLOCKS_APPENDS = 1;

  private static final int BLOCKS_COMMITS = 2;
  private static final int OTHER = 3;

  /**
   * Where the requests are that conflict with {@code ROW_EXCLUSIVE}, or with {@code AFTER_COMMIT}.
   */
  static Range blocking(int relation, LockMode mode) {
    return KeySpace.LOCK.range(
        relation, mode == LockMode.AFTER_COMMIT ? BLOCKS_COMMITS : BLOCKS_APPENDS);
  }

  /** The requests in a range, in the order in which they came. */
  static List<LockRequest> read(KeyValueReader reader, Range range) {
    return reader.range(range, Integer.MAX_VALUE, KeyValueReader.Order.ASCENDING).stream()
        .map(LockRequest::decode)
        .sorted(Comparator.comparing(LockRequest::place))
        .toList();
  }

  byte[] key() {
    int group =
        mode.conflictsWith(LockMode.ROW_EXCLUSIVE)
            ? BLOCKS_APPENDS
            : mode == LockMode.COMMIT ? BLOCKS_COMMITS : OTHER;
    return KeySpace.LOCK.key(relation, group, owner.epoch(), number);
  }

  /**
   * Reading the key first keeps a commit whose outcome was unknown from landing after the release.
   */
  void enqueue(KeyValueTransaction transaction) {
    if (transaction.get(key()) == null) {
      // The stamp follows the one byte that gives its type.
      transaction.setStampedValue(
          key(),
          Tuple.from(UNPLACED, mode.number(), owner.transaction(), processId, requestedMillis)
              .pack(),
          1);
    }
  }

  void remove(KeyValueTransaction transaction) {
    transaction.clear(Range.startsWith(key()));
  }

  private static LockRequest decode(KeyValue pair) {
    Tuple key = Tuple.fromBytes(pair.getKey());
    Tuple value = Tuple.fromBytes(pair.getValue());
    // A mode that a newer version added is treated as the strongest.
    LockMode mode =
        Arrays.stream(LockMode.values())
            .filter(known -> known.number() == value.getLong(1))
            .findFirst()
            .orElse(LockMode.ACCESS_EXCLUSIVE);
    return new LockRequest(
        Tuples.integer(key, 1),
        mode,
        new Owner(key.getLong(3), value.getLong(2)),
        key.getLong(4),
        Tuples.integer(value, 3),
        value.getLong(4),
        value.getVersionstamp(0));
  }
}
