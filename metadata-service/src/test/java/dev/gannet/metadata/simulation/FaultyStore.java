package dev.gannet.metadata.simulation;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueReader.Order;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.kv.RetryableFailure.Reason;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Tuples;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The metadata store as one process reaches it: requests fail, replies are lost and commits land
 * late.
 */
final class FaultyStore implements KeyValueStore {
  private final Node node;
  private final World world;
  private long firstRead;

  FaultyStore(Node node) {
    this.node = node;
    world = node.world;
  }

  /** Runs something, and gives the version of the first read that it completed. */
  long versionReadBy(Runnable work) {
    firstRead = -1;
    work.run();
    return firstRead;
  }

  @Override
  public KeyValueTransaction begin() {
    return new Faulty(world.store);
  }

  @Override
  public void close() {}

  private static boolean isIn(KeySpace space, byte[] key) {
    return ByteArrayUtil.startsWith(key, space.key());
  }

  private final class Faulty extends MemoryStore.Attempt {
    private final Client client = node.client;

    /** Set if this publishes a SQL transaction. */
    private Instant commitTime;

    Faulty(MemoryStore store) {
      store.super();
    }

    @Override
    void beforeRead() {
      node.beforeCall(false);
      if (world.strikes("failed read", 0.003)) {
        throw new RetryableFailure(Reason.UNAVAILABLE, "no answer");
      }
    }

    @Override
    List<KeyValue> read(Range range, int limit, Order order, boolean conflicts) {
      List<KeyValue> pairs = super.read(range, limit, order, conflicts);
      if (world.bug == Bug.NO_FENCING && isIn(KeySpace.EPOCH, range.begin) && limit == 1) {
        return List.of(new KeyValue(range.begin, new byte[0]));
      }
      return world.bug == Bug.DELETES_NOT_VALIDATED && isIn(KeySpace.LAST_DELETE, range.begin)
          ? List.of()
          : pairs;
    }

    @Override
    public void set(byte[] key, byte[] value) {
      if (isIn(KeySpace.HEARTBEAT, key)) {
        List<Object> heartbeat = Tuple.fromBytes(value).getItems();
        if (world.bug == Bug.SNAPSHOTS_NOT_PINNED) {
          heartbeat.set(1, Tuples.of(Version.readAt(1, readVersion())));
        } else if (world.bug == Bug.WRITERS_NOT_PINNED) {
          heartbeat.set(2, Long.MAX_VALUE);
        }
        super.set(key, Tuple.fromList(heartbeat).pack());
      } else if (world.bug == Bug.CUT_NOT_MARKED && isIn(KeySpace.LOG, key)) {
        clear(Range.startsWith(key));
      } else {
        super.set(key, value);
      }
    }

    @Override
    public void setStampedKey(byte[] key, int offset, byte[] value) {
      if (isIn(KeySpace.COMMIT_TIME, key)) {
        commitTime = world.scheduler.instant();
      }
      if (world.bug == Bug.BOUNDS_APPLY_AT_ONCE
          && (isIn(KeySpace.HORIZON, key) || isIn(KeySpace.LOG_START, key))) {
        // Left as it is, the key is under version 0, which every snapshot holds.
        set(key, value);
      } else {
        super.setStampedKey(key, offset, value);
      }
    }

    @Override
    public Optional<Versionstamp> commit() {
      if (!writes()) {
        firstRead = firstRead < 0 && !node.isBeating() ? readVersion() : firstRead;
        return Optional.empty();
      }
      node.beforeCall(true);
      checkAge();
      if (world.strikes("refused commit", 0.01)) {
        throw new RetryableFailure(Reason.UNAVAILABLE, "no answer");
      } else if (world.strikes("lost commit", 0.01)) {
        throw unknown();
      } else if (world.strikes("late commit", 0.02)) {
        world.scheduler.after(Duration.ofMillis(1L << world.random.nextInt(15)), this::land);
        throw unknown();
      }
      Optional<Versionstamp> stamp = super.commit();
      node.beforeReply();
      if (world.strikes("lost reply", 0.02)) {
        throw unknown();
      }
      return stamp;
    }

    private RetryableFailure unknown() {
      if (world.random.nextInt(4) == 0) {
        node.startOutage();
      }
      return new RetryableFailure(
          world.bug == Bug.UNKNOWN_TAKEN_FOR_FAILURE ? Reason.UNAVAILABLE : Reason.UNKNOWN_OUTCOME,
          "no reply");
    }

    @Override
    Optional<Versionstamp> land() {
      Optional<Versionstamp> stamp = super.land();
      if (stamp.isPresent() && commitTime != null) {
        world.committed(client, commitTime);
      }
      return stamp;
    }
  }
}
