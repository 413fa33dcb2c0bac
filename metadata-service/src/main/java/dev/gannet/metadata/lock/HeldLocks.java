package dev.gannet.metadata.lock;

import static java.util.Objects.requireNonNull;

import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.kv.KeyValueTransaction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One transaction's locks, oldest first. */
public final class HeldLocks {
  private final LockManager manager;
  private final long transaction;
  private final List<LockRequest> held = new ArrayList<>();
  private final Map<Integer, Set<LockMode>> modes = new HashMap<>();
  private LockWaiter waiter = LockWaiter.PATIENT;

  /** For the transaction with a number that is unique in the manager's epoch. */
  public HeldLocks(LockManager manager, long transaction) {
    this.manager = manager;
    this.transaction = transaction;
  }

  public LockWaiter waiter() {
    return waiter;
  }

  public void setWaiter(LockWaiter waiter) {
    this.waiter = waiter;
  }

  public boolean holds(int relation, LockMode mode) {
    return modes.getOrDefault(relation, Set.of()).stream().anyMatch(own -> own.covers(mode));
  }

  /** Takes a lock, and says whether it did: it may be told not to wait. */
  public boolean acquire(int relation, LockMode mode, boolean wait) {
    if (holds(relation, mode)) {
      return true;
    }
    LockRequest request = manager.newRequest(relation, mode, transaction, waiter.processId());
    boolean granted = false;
    try {
      List<LockRequest> blockers = manager.enqueue(request);
      if (wait) {
        manager.await(request, blockers, waiter, !held.isEmpty());
      }
      granted = wait || blockers.isEmpty();
    } finally {
      if (granted) {
        held.add(request);
        modes.computeIfAbsent(relation, _ -> EnumSet.noneOf(LockMode.class)).add(mode);
      } else {
        manager.release(List.of(request));
      }
    }
    return granted;
  }

  /** Whether asking for ROW EXCLUSIVE, or for AFTER_COMMIT, would mean giving way to somebody. */
  public boolean isContended(int relation, LockMode mode) {
    return !holds(relation, mode) && manager.isContended(relation, mode);
  }

  /** Whether a commit has to queue for such a lock first. If not, it depends on that. */
  public boolean mustGiveWay(KeyValueTransaction commit, int relation, LockMode mode) {
    return !holds(relation, mode) && LockManager.isContended(commit, relation, mode);
  }

  public int count() {
    return held.size();
  }

  /** Keeps only so many of the oldest locks. It never fails. */
  public void releaseAfter(int count) {
    List<LockRequest> newer = held.subList(count, held.size());
    manager.release(newer);
    newer.forEach(request -> requireNonNull(modes.get(request.relation())).remove(request.mode()));
    newer.clear();
  }

  /** Has a commit release all the locks. If it lands, {@link #released} must follow. */
  public void releaseWith(KeyValueTransaction commit) {
    held.forEach(request -> request.remove(commit));
  }

  public void released() {
    manager.announceRelease(held);
    held.clear();
    modes.clear();
  }
}
