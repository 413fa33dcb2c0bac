package dev.gannet.resources.scaling;

import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.admission.Capacity;
import dev.gannet.resources.admission.QueueLoad;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides when a warehouse grows, shrinks, suspends and resumes. One thread calls it. */
public final class Autoscaler {
  /** With more statements than this for each thread, they are waiting for cores. */
  private static final int STATEMENTS_PER_THREAD = 2;

  static final Duration GROW_AFTER = Duration.ofSeconds(1);
  static final Duration SHRINK_AFTER = Duration.ofSeconds(10);

  /** Under load, an order to stop would otherwise be undone before anyone saw it carried out. */
  static final Duration HOLD_AFTER_ORDER = Duration.ofSeconds(5);

  private enum Condition {
    PRESSED,
    SLACK,
    IDLE,
    /** Stopped by a user, and without executors. */
    HELD
  }

  /** Since when each condition has been true of one definition. */
  private static final class History {
    final Warehouse definition;
    final boolean ownDoing;
    final Map<Condition, Instant> since = new EnumMap<>(Condition.class);
    long admitted;

    History(Warehouse definition, boolean ownDoing) {
      this.definition = definition;
      this.ownDoing = ownDoing;
    }

    boolean lasts(Condition condition, boolean holds, Duration length, Instant now) {
      if (!holds) {
        since.remove(condition);
        return false;
      }
      return !since.computeIfAbsent(condition, _ -> now).plus(length).isAfter(now);
    }
  }

  private final Map<Integer, History> histories = new HashMap<>();
  private final Map<Integer, Warehouse> decisions = new HashMap<>();

  /** What a warehouse's definition should become, which is usually what it is. */
  public Warehouse decide(
      Warehouse warehouse, Capacity capacity, List<QueueLoad> loads, Instant now) {
    History history = histories.get(warehouse.oid());
    if (history == null || !history.definition.equals(warehouse)) {
      // What was stopped before this manager's time has been stopped long enough.
      history =
          new History(
              warehouse, history == null || warehouse.equals(decisions.get(warehouse.oid())));
      histories.put(warehouse.oid(), history);
    }
    List<QueueLoad> own =
        loads.stream().filter(load -> load.warehouse().equals(warehouse.name())).toList();
    Warehouse decision =
        warehouse.wanted() == 0
            ? whileStopped(history, capacity, own, now)
            : whileRunning(history, capacity, own, now);
    decisions.put(warehouse.oid(), decision);
    return decision;
  }

  private static Warehouse whileStopped(
      History history, Capacity capacity, List<QueueLoad> loads, Instant now) {
    Warehouse warehouse = history.definition;
    boolean free =
        history.ownDoing
            || history.lasts(Condition.HELD, capacity.executors() == 0, HOLD_AFTER_ORDER, now);
    return free && warehouse.autoResume() && loads.stream().anyMatch(load -> load.waiting() > 0)
        ? warehouse.resume()
        : warehouse;
  }

  private static Warehouse whileRunning(
      History history, Capacity capacity, List<QueueLoad> loads, Instant now) {
    Warehouse warehouse = history.definition;
    int running = loads.stream().mapToInt(QueueLoad::running).sum();
    int waiting = loads.stream().mapToInt(QueueLoad::waiting).sum();
    long admitted = loads.stream().mapToLong(QueueLoad::admitted).sum();
    boolean idle = running + waiting == 0 && admitted == history.admitted;
    history.admitted = admitted;
    int executors = warehouse.executors();
    // Executors that are still starting may be all that is needed.
    boolean settled = capacity.executors() >= executors;
    if (warehouse.autoSuspendSeconds() > 0
        && history.lasts(
            Condition.IDLE,
            idle && settled,
            Duration.ofSeconds(warehouse.autoSuspendSeconds()),
            now)) {
      return warehouse.suspend();
    } else if (!warehouse.autoscales() || !settled) {
      return warehouse;
    }
    int room = STATEMENTS_PER_THREAD * capacity.threads();
    if (history.lasts(Condition.PRESSED, waiting > 0 || running > room, GROW_AFTER, now)) {
      long needed = Math.ceilDiv((long) (running + waiting) * executors, room);
      return warehouse.sized(
          Math.min(warehouse.maxExecutors(), Math.clamp(needed, executors + 1, 2 * executors)));
    }
    // What remains must be at most half as busy as would make it grow again.
    long enough = Math.ceilDiv(2L * running * executors, room);
    return history.lasts(Condition.SLACK, waiting == 0 && enough < executors, SHRINK_AFTER, now)
        ? warehouse.sized((int) Math.max(warehouse.minExecutors(), Math.max(enough, executors / 2)))
        : warehouse;
  }

  /** Forgets all other warehouses. */
  public void retain(List<Warehouse> warehouses) {
    Set<Integer> oids = warehouses.stream().map(Warehouse::oid).collect(Collectors.toSet());
    histories.keySet().retainAll(oids);
    decisions.keySet().retainAll(oids);
  }
}
