package dev.gannet.metadata.lock;

import com.apple.foundationdb.Range;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.TableLock;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.epoch.Epochs;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.KeySpace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * One epoch's side of the lock queues. Joining a queue is one commit that conflicts with nothing,
 * leaving it is part of the transaction's own commit, and being granted takes no write.
 */
public final class LockManager {
  private static final long SHORTEST_POLL_NANOS = Duration.ofMillis(1).toNanos() / 2;

  /** Also the longest that a cancel goes unnoticed. */
  private static final long LONGEST_POLL_NANOS = Duration.ofMillis(20).toNanos();

  /** The most requests to remove in one key-value transaction. */
  private static final int REMOVAL_PAGE = 1_000;

  private final Epoch epoch;
  private final KeyValueStore store;
  private final InstantSource clock;

  /** For each of this epoch's requests, by number, what its release opens. */
  private final Map<Long, CountDownLatch> releases = new ConcurrentHashMap<>();

  /** Released while the store could not be reached. */
  private final Set<LockRequest> unremoved = ConcurrentHashMap.newKeySet();

  public LockManager(Epoch epoch, InstantSource clock) {
    this.epoch = epoch;
    this.clock = clock;
    store = epoch.store();
  }

  /** Every lock in the cluster, in the order of their requests. */
  public List<TableLock> all() {
    LockQueues queues = read(KeySpace.LOCK.range());
    return queues.live().stream()
        .map(
            request ->
                new TableLock(
                    request.relation(),
                    request.mode(),
                    request.owner().epoch(),
                    request.owner().transaction(),
                    request.processId(),
                    Instant.ofEpochMilli(request.requestedMillis()),
                    queues.blockers(request).stream()
                        .map(LockRequest::processId)
                        .distinct()
                        .toList()))
        .toList();
  }

  /** Finishes the releases that the store missed. It belongs with each heartbeat. */
  public void retryReleases() {
    List<LockRequest> requests = unremoved.stream().limit(REMOVAL_PAGE).toList();
    if (!requests.isEmpty() && tryRemove(requests)) {
      requests.forEach(unremoved::remove);
    }
  }

  LockRequest newRequest(int relation, LockMode mode, long transaction, int processId) {
    LockRequest request =
        new LockRequest(
            relation,
            mode,
            new LockRequest.Owner(epoch.id(), transaction),
            epoch.nextNumber(),
            processId,
            clock.millis(),
            LockRequest.UNPLACED);
    releases.put(request.number(), new CountDownLatch(1));
    return request;
  }

  /** Queues a request, and gives those that it must wait for. */
  List<LockRequest> enqueue(LockRequest request) {
    store.run(
        transaction -> {
          request.enqueue(transaction);
          return request;
        });
    return blockers(request);
  }

  /**
   * Waits until a request is granted. Waits only ever begin with a new request, so one look for a
   * deadlock by each newcomer finds them all.
   *
   * @param holdsOthers without which nobody waited for the transaction, so it has closed no cycle
   */
  void await(
      LockRequest request,
      List<LockRequest> firstBlockers,
      LockWaiter waiter,
      boolean holdsOthers) {
    long start = System.nanoTime();
    long timeout = waiter.lockTimeout().toNanos();
    boolean mayDeadlock = holdsOthers;
    long pause = SHORTEST_POLL_NANOS;
    for (List<LockRequest> blockers = firstBlockers; !blockers.isEmpty(); ) {
      waiter.checkInterrupts();
      long waited = System.nanoTime() - start;
      if (timeout > 0 && waited >= timeout) {
        throw SqlError.of(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout");
      } else if (mayDeadlock && waited >= waiter.deadlockTimeout().toNanos()) {
        mayDeadlock = false;
        failIfDeadlocked(request);
      }
      // A short wait stays short, and a long one costs little.
      pause = Math.clamp(waited / 8, pause, LONGEST_POLL_NANOS);
      if (leaves(blockers.getLast(), pause)) {
        blockers = blockers(request);
      }
    }
  }

  /** Waits a moment for a request to leave its queue. Only another process's has to be polled. */
  private boolean leaves(LockRequest blocker, long pauseNanos) {
    CountDownLatch release =
        blocker.owner().epoch() == epoch.id() ? releases.get(blocker.number()) : null;
    if (release != null && !epoch.isFenced()) {
      return Uninterruptibles.awaitUninterruptibly(
          release, LONGEST_POLL_NANOS, TimeUnit.NANOSECONDS);
    }
    boolean gone =
        store.run(
            reader ->
                reader.get(blocker.key()) == null
                    || !Epochs.isAlive(reader, blocker.owner().epoch()));
    if (!gone) {
      LockSupport.parkNanos(pauseNanos);
    }
    return gone;
  }

  private List<LockRequest> blockers(LockRequest request) {
    return read(KeySpace.LOCK.range(request.relation())).blockers(request);
  }

  private LockQueues read(Range range) {
    LockQueues queues = store.run(reader -> new LockQueues(reader, range, epoch.id()));
    if (!queues.dead().isEmpty()) {
      tryRemove(queues.dead().stream().limit(REMOVAL_PAGE).toList());
    }
    return queues;
  }

  /**
   * The victim leaves in a transaction that has read the whole cycle, so a cycle has one victim.
   */
  private void failIfDeadlocked(LockRequest request) {
    List<LockQueues.Wait> found = new ArrayList<>();
    boolean left =
        store.run(
            transaction -> {
              if (transaction.get(request.key()) == null) {
                return true; // An earlier try landed.
              }
              found.clear();
              found.addAll(
                  new LockQueues(transaction.snapshot(), KeySpace.LOCK.range(), epoch.id())
                      .cycle(request));
              found.forEach(
                  wait -> transaction.addReadConflict(Range.startsWith(wait.request().key())));
              if (!found.isEmpty()) {
                request.remove(transaction);
              }
              return !found.isEmpty();
            });
    if (left) {
      throw SqlError.of(SqlState.DEADLOCK_DETECTED, "deadlock detected")
          .detail(
              "%s", found.stream().map(LockManager::describe).collect(Collectors.joining("\n")));
    }
  }

  private static String describe(LockQueues.Wait wait) {
    LockRequest request = wait.request();
    return "Process %d waits for %s on relation %d; blocked by process %d."
        .formatted(
            request.processId(),
            request.mode().displayName(),
            request.relation(),
            wait.blocker().processId());
  }

  /**
   * Whether anybody holds or awaits a lock that conflicts with ROW EXCLUSIVE, or with AFTER_COMMIT.
   */
  static boolean isContended(KeyValueReader reader, int relation, LockMode mode) {
    return !reader
        .range(LockRequest.blocking(relation, mode), 1, KeyValueReader.Order.ASCENDING)
        .isEmpty();
  }

  boolean isContended(int relation, LockMode mode) {
    return store.run(reader -> isContended(reader, relation, mode));
  }

  /**
   * Takes requests out of their queues, newest first. It never fails, nor waits for a store that is
   * down.
   */
  void release(List<LockRequest> requests) {
    for (List<LockRequest> page : Lists.partition(requests.reversed(), REMOVAL_PAGE)) {
      if (!tryRemove(page)) {
        unremoved.addAll(page);
      }
    }
    announceRelease(requests);
  }

  /** Wakes this process's waiters. */
  void announceRelease(List<LockRequest> requests) {
    for (LockRequest request : requests) {
      CountDownLatch release = releases.remove(request.number());
      if (release != null) {
        release.countDown();
      }
    }
  }

  private boolean tryRemove(List<LockRequest> requests) {
    try (KeyValueTransaction transaction = store.begin()) {
      requests.forEach(request -> request.remove(transaction));
      transaction.commit();
      return true;
    } catch (RetryableFailure | SqlError e) {
      return false;
    }
  }
}
