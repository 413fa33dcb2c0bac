package dev.gannet.metadata.lock;

import com.apple.foundationdb.Range;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.epoch.Epochs;
import dev.gannet.metadata.kv.KeyValueReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The requests of live transactions at one moment, and who waits for whom. */
final class LockQueues {
  /** A request that waits, and one that it waits for. */
  record Wait(LockRequest request, LockRequest blocker) {}

  private final List<LockRequest> live = new ArrayList<>();
  private final List<LockRequest> dead = new ArrayList<>();
  private final Map<Integer, List<LockRequest>> byRelation = new HashMap<>();
  private final Map<LockRequest.Owner, List<LockRequest>> byOwner = new HashMap<>();

  /** Reads a range, on behalf of an epoch that is alive. */
  LockQueues(KeyValueReader reader, Range range, long self) {
    Map<Long, Boolean> alive = new HashMap<>(Map.of(self, true));
    for (LockRequest request : LockRequest.read(reader, range)) {
      if (alive.computeIfAbsent(request.owner().epoch(), epoch -> Epochs.isAlive(reader, epoch))) {
        live.add(request);
        byRelation.computeIfAbsent(request.relation(), _ -> new ArrayList<>()).add(request);
        byOwner.computeIfAbsent(request.owner(), _ -> new ArrayList<>()).add(request);
      } else {
        dead.add(request);
      }
    }
  }

  List<LockRequest> live() {
    return live;
  }

  /** What dead epochs have left behind. */
  List<LockRequest> dead() {
    return dead;
  }

  /**
   * The earlier requests that keep one waiting, oldest first. As in PostgreSQL, it passes those
   * that wait for its own transaction anyway. They stay behind it, since locks are released newest
   * first, so a request that is granted stays granted.
   */
  List<LockRequest> blockers(LockRequest request) {
    List<LockRequest> blockers = new ArrayList<>();
    Set<LockMode> held = EnumSet.noneOf(LockMode.class);
    for (LockRequest earlier : byRelation.getOrDefault(request.relation(), List.of())) {
      if (earlier.owner().equals(request.owner())) {
        if (earlier.number() == request.number()) {
          break;
        }
        held.add(earlier.mode());
      } else if (earlier.mode().conflictsWith(request.mode())
          && !waitsFor(earlier, request.owner(), held)) {
        blockers.add(earlier);
      }
    }
    return blockers;
  }

  /** A request may have passed the holder's in turn, if its own transaction was there before. */
  private boolean waitsFor(LockRequest request, LockRequest.Owner holder, Set<LockMode> held) {
    return held.stream().anyMatch(request.mode()::conflictsWith)
        && blockers(request).stream().anyMatch(blocker -> blocker.owner().equals(holder));
  }

  /** The shortest chain of waits from a request back to its own transaction, or none. */
  List<Wait> cycle(LockRequest start) {
    Map<LockRequest.Owner, Wait> reachedBy = new HashMap<>();
    ArrayDeque<LockRequest> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty() && !reachedBy.containsKey(start.owner())) {
      LockRequest waiting = pending.remove();
      for (LockRequest blocker : blockers(waiting)) {
        if (reachedBy.putIfAbsent(blocker.owner(), new Wait(waiting, blocker)) == null) {
          pending.addAll(byOwner.getOrDefault(blocker.owner(), List.of()));
        }
      }
    }
    List<Wait> cycle = new ArrayList<>();
    for (Wait wait = reachedBy.get(start.owner()); wait != null; ) {
      cycle.add(wait);
      wait =
          wait.request().owner().equals(start.owner())
              ? null
              : reachedBy.get(wait.request().owner());
    }
    return cycle.reversed();
  }
}
