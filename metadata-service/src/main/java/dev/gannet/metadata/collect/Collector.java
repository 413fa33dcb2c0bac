package dev.gannet.metadata.collect;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.epoch.Heartbeat;
import dev.gannet.metadata.epoch.Pulse;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.transaction.OverlayTransaction;
import dev.gannet.metadata.transaction.TransactionServices;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Runs passes. Any process may, at any time. The {@code checkInterrupts} of each method throws if
 * the work must end; while a backup runs they fail with {@code OBJECT_IN_USE}.
 */
public final class Collector {
  /** The shortest time between automatic passes, in the whole cluster. */
  public static final Duration INTERVAL = Duration.ofMinutes(1);

  /** An automatic pass is followed by a pause this many times as long. */
  private static final int PAUSE_FACTOR = 50;

  private static final Duration LONGEST_PAUSE = Duration.ofHours(6);
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration PATIENCE = Pulse.INTERVAL.multipliedBy(3);

  /** What a pass deleted from the object store. */
  public record Freed(long objects, long bytes) {}

  private final Supplier<TransactionServices> current;
  private final Runnable heartbeat;
  private final ClusterIdentity identity;

  public Collector(
      Supplier<TransactionServices> current, Runnable heartbeat, ClusterIdentity identity) {
    this.current = current;
    this.heartbeat = heartbeat;
    this.identity = identity;
  }

  /** Runs a pass, unless some process has run one lately. */
  public void collectIfDue(Runnable checkInterrupts) {
    TransactionServices services = current.get();
    Instant start = services.clock().instant();
    boolean due =
        services
            .epoch()
            .store()
            .run(
                transaction -> {
                  byte[] value = transaction.get(KeySpace.NEXT_COLLECTION.key());
                  Instant next =
                      value == null
                          ? start
                          : Instant.ofEpochMilli(Tuple.fromBytes(value).getLong(0));
                  // One that is too far off was set by a wrong clock.
                  if (next.isAfter(start)
                      && next.isBefore(start.plus(LONGEST_PAUSE.multipliedBy(2)))) {
                    return false;
                  }
                  return postpone(transaction, start.plus(INTERVAL));
                });
    if (due) {
      boolean raised = expire(checkInterrupts);
      Duration work = Duration.between(start, services.clock().instant());
      if (raised) {
        awaitSnapshots(checkInterrupts);
      }
      Instant resumed = services.clock().instant();
      reclaim(checkInterrupts);
      Instant end = services.clock().instant();
      Duration pause = work.plus(Duration.between(resumed, end)).multipliedBy(PAUSE_FACTOR);
      Instant next =
          end.plusMillis(
              Math.clamp(pause.toMillis(), INTERVAL.toMillis(), LONGEST_PAUSE.toMillis()));
      services.epoch().store().run(transaction -> postpone(transaction, next));
    }
  }

  private static boolean postpone(KeyValueTransaction transaction, Instant next) {
    transaction.set(KeySpace.NEXT_COLLECTION.key(), Tuple.from(next.toEpochMilli()).pack());
    return true;
  }

  /** Runs a whole pass. What an open transaction may read stays, so the caller should have none. */
  public Freed collect(Runnable checkInterrupts) {
    expire(checkInterrupts);
    awaitSnapshots(checkInterrupts);
    return reclaim(checkInterrupts);
  }

  /** The first half of a pass. Says whether it gave up any history. */
  public boolean expire(Runnable checkInterrupts) {
    TransactionServices services = current.get();
    try (Turn turn = Turn.await(services.epoch(), Turn.Purpose.COLLECTION, checkInterrupts)) {
      Expiry expiry = new Expiry(services, turn);
      boolean raised = expiry.run();
      expiry
          .catalog()
          .abandonedSchemas(writers(services))
          .forEach(schema -> drop(services, schema));
      return raised;
    }
  }

  private static void drop(TransactionServices services, int schema) {
    try (Transaction transaction = new OverlayTransaction(services)) {
      transaction.drop(transaction.object(schema).stream().toList(), true, true, List.of());
      transaction.commit();
    }
  }

  /**
   * Gives each process two heartbeats' time to say that its snapshots hold the new bounds. Safety
   * does not rest on it.
   */
  private void awaitSnapshots(Runnable checkInterrupts) {
    TransactionServices services = current.get();
    Version raised =
        Version.readAt(
            services.epoch().incarnation(),
            services.epoch().store().run(KeyValueTransaction::readVersion));
    Map<Long, Heartbeat> before = writers(services).live();
    for (Duration waited = Duration.ZERO;
        waited.compareTo(PATIENCE) < 0;
        waited = waited.plus(POLL)) {
      heartbeat.run();
      List<Heartbeat> behind =
          writers(services).live().values().stream()
              .filter(other -> raised.isAfter(other.floor()))
              .toList();
      // Whoever is still behind after that long has a long transaction, which is not waited for.
      if (behind.isEmpty()
          || (waited.compareTo(Pulse.INTERVAL) >= 0
              && behind.stream()
                  .allMatch(
                      other ->
                          other.beats()
                              >= before.getOrDefault(other.epoch(), other).beats() + 2))) {
        return;
      }
      checkInterrupts.run();
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  /**
   * The second half of a pass: deletes what every live snapshot has given up, and what dead writers
   * left.
   */
  public Freed reclaim(Runnable checkInterrupts) {
    // The turn's pin then holds back nothing that is older than this moment.
    heartbeat.run();
    TransactionServices services = current.get();
    identity.verify(services.objects());
    Set<String> referenced = new HashSet<>();
    Writers writers;
    try (Turn turn = Turn.await(services.epoch(), Turn.Purpose.COLLECTION, checkInterrupts)) {
      writers = writers(services);
      Version now = services.snapshots().take().version();
      Inventory inventory = new Inventory(services, writers.floor(), now);
      new Pruning(services.epoch().store(), turn, inventory, now).run(writers.floor());
      inventory.forEachObject(
          object -> {
            checkInterrupts.run();
            referenced.add(object.key());
          });
    }
    // Reading the locks removes those of dead epochs.
    services.locks().all();
    // Garbage stays garbage, so deleting it needs neither the turn nor a live epoch.
    return new Sweep(services.objects(), writers).run(referenced, checkInterrupts);
  }

  private static Writers writers(TransactionServices services) {
    return services.epoch().store().run(Writers::read);
  }
}
