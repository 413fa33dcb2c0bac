package dev.gannet.metadata.layout;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import java.util.Arrays;

/**
 * Every key, as a tuple that starts with its space's number. The numbers are stored, so never reuse
 * one. A key that ends in a version is written once; see {@link Timeline}.
 */
public enum KeySpace {
  /**
   * () to (format, cluster id, incarnation, whether the object store is marked, the backup being
   * restored).
   */
  CLUSTER(1),
  /** (counter) to (the first id that is not leased). */
  COUNTER(2),
  /** (epoch, number) to (whether that commit happened). */
  COMMIT(3),
  /** (version) to (clock time in microseconds since 1970), for every commit. */
  COMMIT_TIME(4),
  /** (version) to (the previous such version, OIDs touched), for each change to the catalog. */
  CATALOG_CHANGE(5),
  /** (OID, version) to the payload of a definition, or to () once dropped. */
  OBJECT(6),
  /** (parent's OID, name, version) to (OID), or to () once free. */
  NAME(7),
  /** (OID, OID of an object that depends on it, version) to (true), or to () once it does not. */
  DEPENDENT(8),
  /** (storage, version) to the payload of a change, or to () where the log has been cut. */
  LOG(9),
  /**
   * (storage, version) to (last change of rows, the segments that add up to the log until that
   * version).
   */
  CHECKPOINT(10),
  /** (epoch) to (), while it is alive. */
  EPOCH(20),
  /** (epoch) to (beats, floor, lowest unfinished number, system, process id). */
  HEARTBEAT(21),
  /**
   * (OID, group, epoch, number) to (versionstamp, mode, transaction, process id, time), for each
   * lock request.
   */
  LOCK(22),
  /** (storage) to (version), of the last commit that deleted rows. */
  LAST_DELETE(23),
  /** (storage) to (version), of the last compaction. */
  LAST_COMPACTION(24),
  /** (a table's OID or 0, version) to the version that {@link Bound#HORIZON} rose to. */
  HORIZON(40),
  /** (storage, version) to the version that {@link Bound#LOG_START} rose to. */
  LOG_START(41),
  /** () to (epoch, pin, purpose) of whoever is collecting or backing up. */
  TURN(42),
  /** () to (when the next automatic collection is due, in milliseconds since 1970). */
  NEXT_COLLECTION(43),
  /** (storage, hash or -1) to (version), of the last commit that added such a unique key. */
  LAST_KEY(25),
  /** (counter) to (stamp, stamp of the last setval, last value reserved, whether it is used). */
  SEQUENCE(60),
  /** (epoch) to (seat, name, host and port for calls, host and port of its forward node). */
  COORDINATOR(80),
  /** () to (epoch, term, renewals, nodes reached), of the resource manager's lease. */
  MANAGER(81),
  /** () to (how many coordinators are wanted). */
  COORDINATOR_COUNT(82);

  private final int number;

  KeySpace(int number) {
    this.number = number;
  }

  public byte[] key(Object... parts) {
    return tuple(parts).pack();
  }

  /** The keys that continue these parts. */
  public Range range(Object... parts) {
    return tuple(parts).range();
  }

  /** The keys that continue these parts with a version. */
  public Timeline timeline(Object... parts) {
    return new Timeline(tuple(parts));
  }

  Tuple tuple(Object... parts) {
    return Tuple.from(number).addAll(Arrays.asList(parts));
  }
}
