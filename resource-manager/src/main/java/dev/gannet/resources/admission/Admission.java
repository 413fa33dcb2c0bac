package dev.gannet.resources.admission;

import dev.gannet.core.control.NodeId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/**
 * The queues during one term of a manager. It starts empty, and admits nothing until every live
 * coordinator has reported what it holds. Any thread may call it.
 */
public final class Admission implements AdmissionCalls {
  private record QueueKey(String warehouse, int queue) {}

  private final Function<String, Capacity> capacities;
  private final Map<QueueKey, QueueState> queues = new HashMap<>();
  private final Map<NodeId, Map<Long, QueueState.Entry>> claims = new HashMap<>();
  private final Set<NodeId> unheard;
  private boolean closed;

  /**
   * Starts a term.
   *
   * @param capacities by warehouse; it must not block
   * @param coordinators those that may hold claims from an earlier term
   */
  public Admission(Function<String, Capacity> capacities, Set<NodeId> coordinators) {
    this.capacities = capacities;
    unheard = new HashSet<>(coordinators);
  }

  @Override
  public CompletableFuture<Optional<Integer>> admit(Claim claim) {
    List<QueueState.Entry> settled = new ArrayList<>();
    QueueState.Entry entry;
    synchronized (this) {
      if (closed) {
        return CompletableFuture.completedFuture(Optional.empty());
      }
      entry = entry(claim);
      advance(entry.queue, settled);
    }
    answer(settled);
    return entry.answer.copy();
  }

  @Override
  public void release(NodeId coordinator, long number) {
    change(
        settled -> {
          QueueState.Entry entry = claimsOf(coordinator).remove(number);
          if (entry != null) {
            remove(entry, settled);
            advance(entry.queue, settled);
          }
        });
  }

  @Override
  public void report(ClaimReport report) {
    change(
        settled -> {
          Set<Long> known = new HashSet<>(report.waiting());
          for (ClaimReport.Held held : report.held()) {
            known.add(held.claim().number());
            QueueState.Entry entry = entry(held.claim());
            if (entry.executors == 0) {
              entry.queue.start(entry, held.executors());
              settled.add(entry);
            }
          }
          removeIf(
              claimsOf(report.coordinator()),
              number -> number <= report.through() && !known.contains(number),
              settled);
          unheard.remove(report.coordinator());
          advanceAll(settled);
        });
  }

  /** Frees the claims of dead coordinators, and admits what the warehouses have room for. */
  public void review(Predicate<NodeId> isAlive) {
    change(
        settled -> {
          unheard.removeIf(isAlive.negate());
          claims.forEach(
              (coordinator, own) -> {
                if (!isAlive.test(coordinator)) {
                  removeIf(own, _ -> true, settled);
                }
              });
          claims.values().removeIf(Map::isEmpty);
          advanceAll(settled);
        });
  }

  @Override
  public CompletableFuture<Optional<List<QueueLoad>>> loads() {
    return CompletableFuture.completedFuture(knownLoads());
  }

  /** Nothing until every coordinator has reported. */
  public synchronized Optional<List<QueueLoad>> knownLoads() {
    return closed || !unheard.isEmpty()
        ? Optional.empty()
        : Optional.of(queues.values().stream().map(QueueState::load).toList());
  }

  /** Ends the term. Those who wait are told to ask again. */
  public void close() {
    change(
        settled -> {
          closed = true;
          claims.values().forEach(own -> removeIf(own, _ -> true, settled));
        });
  }

  private Map<Long, QueueState.Entry> claimsOf(NodeId coordinator) {
    return claims.computeIfAbsent(coordinator, _ -> new HashMap<>());
  }

  private QueueState.Entry entry(Claim claim) {
    QueueState queue =
        queues.computeIfAbsent(
            new QueueKey(claim.warehouse(), claim.limits().queue()),
            key -> new QueueState(key.warehouse(), key.queue()));
    return claimsOf(claim.coordinator()).computeIfAbsent(claim.number(), _ -> queue.add(claim));
  }

  private static void removeIf(
      Map<Long, QueueState.Entry> own, LongPredicate chosen, List<QueueState.Entry> settled) {
    for (QueueState.Entry entry : List.copyOf(own.values())) {
      if (chosen.test(entry.claim.number())) {
        own.remove(entry.claim.number());
        remove(entry, settled);
      }
    }
  }

  private static void remove(QueueState.Entry entry, List<QueueState.Entry> settled) {
    entry.queue.remove(entry);
    settled.add(entry);
  }

  private void advanceAll(List<QueueState.Entry> settled) {
    queues.values().forEach(queue -> advance(queue, settled));
  }

  private void advance(QueueState queue, List<QueueState.Entry> settled) {
    if (unheard.isEmpty()) {
      queue.advance(capacities.apply(queue.warehouse()), settled::add);
    }
  }

  /** Those whom a change settles are answered outside the lock, since an answer runs their code. */
  private void change(Consumer<List<QueueState.Entry>> work) {
    List<QueueState.Entry> settled = new ArrayList<>();
    synchronized (this) {
      work.accept(settled);
    }
    answer(settled);
  }

  private static void answer(List<QueueState.Entry> settled) {
    settled.forEach(
        entry -> entry.answer.complete(Optional.of(entry.executors).filter(count -> count > 0)));
  }
}
