package dev.gannet.resources.admission;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The statements of one queue in one warehouse. They are admitted in the order of their coming. */
final class QueueState {
  /** A claim, and its executors once it has them. */
  static final class Entry {
    final Claim claim;
    final QueueState queue;
    final CompletableFuture<Optional<Integer>> answer = new CompletableFuture<>();
    int executors;

    private Entry(Claim claim, QueueState queue) {
      this.claim = claim;
      this.queue = queue;
    }
  }

  private final String warehouse;
  private final int queue;
  private final SequencedSet<Entry> waiting = new LinkedHashSet<>();
  private int running;
  private int segments;
  private long admitted;

  QueueState(String warehouse, int queue) {
    this.warehouse = warehouse;
    this.queue = queue;
  }

  String warehouse() {
    return warehouse;
  }

  Entry add(Claim claim) {
    Entry entry = new Entry(claim, this);
    if (claim.nested()) {
      waiting.addFirst(entry);
    } else {
      waiting.addLast(entry);
    }
    return entry;
  }

  void start(Entry entry, int executors) {
    waiting.remove(entry);
    entry.executors = executors;
    running++;
    admitted++;
    segments += executors;
  }

  void remove(Entry entry) {
    if (!waiting.remove(entry)) {
      running--;
      segments -= entry.executors;
    }
  }

  /** Starts as many as may start, and passes them on. */
  void advance(Capacity capacity, Consumer<Entry> started) {
    while (!waiting.isEmpty()) {
      Entry next = waiting.getFirst();
      Claim claim = next.claim;
      int executors =
          claim.limits().allow(claim.wanted(), capacity, claim.nested() ? 0 : running, segments);
      if (executors == 0) {
        return;
      }
      start(next, executors);
      started.accept(next);
    }
  }

  QueueLoad load() {
    return new QueueLoad(warehouse, queue, running, waiting.size(), segments, admitted);
  }
}
