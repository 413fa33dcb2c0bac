package dev.gannet.metadata.epoch;

import com.apple.foundationdb.Range;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.IdSequence;
import dev.gannet.metadata.layout.KeySpace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One life of a process. It lasts until the process stops or others fence it for silence; after
 * that, whatever uses its {@link #store} fails with {@code 40001}.
 */
public final class Epoch {
  private final long id;
  private final int incarnation;
  private final KeyValueStore unfenced;
  private final FencedStore store;

  /**
   * Each pin's floor by its number. Both rise together, so the first entry has the lowest of each.
   */
  private final TreeMap<Long, Version> pins = new TreeMap<>();

  private long nextNumber = 1;
  private Version recent;
  private long beats;
  private long unknownOutcomesStopped;

  private Epoch(KeyValueStore unfenced, Heartbeat first) {
    this.unfenced = unfenced;
    id = first.epoch();
    recent = first.floor();
    incarnation = recent.incarnation();
    store = new FencedStore(unfenced, id);
  }

  /** Takes a new epoch. One whose reply is lost stays silent, and is fenced like any other. */
  public static Epoch start(KeyValueStore store, int incarnation) {
    return new Epoch(
        store,
        store.run(
            transaction -> {
              long id = IdSequence.lease(transaction, IdSequence.Counter.EPOCH);
              Heartbeat first =
                  new Heartbeat(
                      id,
                      0,
                      Version.readAt(incarnation, transaction.readVersion()),
                      0,
                      ProcessIdentity.SELF);
              transaction.set(KeySpace.EPOCH.key(id), new byte[0]);
              first.write(transaction);
              return first;
            }));
  }

  /** A number that no other epoch has. */
  public long id() {
    return id;
  }

  public int incarnation() {
    return incarnation;
  }

  /** The metadata store, for as long as the epoch is alive. */
  public KeyValueStore store() {
    return store;
  }

  /** Whether this process has learnt that the epoch is over. */
  public boolean isFenced() {
    return store.isFenced();
  }

  /**
   * Keeps from the collector all that later snapshots see, and what is written under later numbers.
   */
  public synchronized Pin pin() {
    pins.put(nextNumber, recent);
    return new Pin(nextNumber++);
  }

  /**
   * A number to name an object or a commit by. The caller must hold a pin until that is published
   * or given up.
   */
  public synchronized long nextNumber() {
    return nextNumber++;
  }

  /** A piece of work in progress, such as a transaction. */
  public final class Pin implements AutoCloseable {
    private final long number;

    private Pin(long number) {
      this.number = number;
    }

    /** Unique in the epoch. */
    public long number() {
      return number;
    }

    @Override
    public void close() {
      synchronized (Epoch.this) {
        pins.remove(number);
      }
    }
  }

  /** Publishes a heartbeat, and gives everybody's. One thread calls it at a time. */
  List<Heartbeat> beat() {
    return store
        .run(
            transaction -> {
              Heartbeat heartbeat = next(Version.readAt(incarnation, transaction.readVersion()));
              // Counted after the pins, so that it covers all the work that the heartbeat calls
              // finished.
              long unknownOutcomes = store.unknownOutcomes();
              if (unknownOutcomes > unknownOutcomesStopped) {
                // Every commit has read this key, so writing it stops those that are still on their
                // way.
                transaction.set(KeySpace.EPOCH.key(id), new byte[0]);
              }
              heartbeat.write(transaction);
              transaction.clear(
                  new Range(
                      KeySpace.COMMIT.key(id), KeySpace.COMMIT.key(id, heartbeat.unfinished())));
              return new Beat(unknownOutcomes, Heartbeat.all(transaction.snapshot()));
            })
        .acknowledgedTo(this);
  }

  private record Beat(long unknownOutcomes, List<Heartbeat> everybody) {
    List<Heartbeat> acknowledgedTo(Epoch epoch) {
      epoch.unknownOutcomesStopped = unknownOutcomes;
      return everybody;
    }
  }

  private synchronized Heartbeat next(Version now) {
    recent = now;
    Map.Entry<Long, Version> oldest =
        pins.isEmpty() ? Map.entry(nextNumber, now) : pins.firstEntry();
    return new Heartbeat(id, ++beats, oldest.getValue(), oldest.getKey(), ProcessIdentity.SELF);
  }

  /**
   * Ends the epoch, so that nobody waits for it to expire. It tries once, lest a stop hang on a
   * store that is down.
   */
  public void end() {
    try (KeyValueTransaction transaction = unfenced.begin()) {
      Epochs.end(transaction, id);
      transaction.commit();
    } catch (RetryableFailure | SqlError ignored) {
      // Others will fence it for its silence.
    }
  }
}
