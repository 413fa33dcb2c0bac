package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Splits;
import dev.gannet.core.storage.Split;
import dev.gannet.resources.Grant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Hands out each split of one scan once, and records who had it. An executor gets its own in file
 * order, then steals from the end of the longest backlog. One that has not begun to ask is left
 * alone for a moment: it is probably only late, and its splits are in its cache.
 */
final class SplitQueues {
  /** The splits that go with a task, so that a small scan needs no call. */
  private static final int FIRST_SPLITS = 2;

  private static final int FIRST_SPLITS_ALONE = 32;
  private static final long PATIENCE_MILLIS = 50;

  private final Map<NodeId, ArrayDeque<Split>> backlogs = new LinkedHashMap<>();
  private final Map<NodeId, List<Split>> given = new HashMap<>();
  private final Map<NodeId, List<Split>> first = new HashMap<>();
  private final Set<NodeId> begun = new HashSet<>();
  private final CompletableFuture<Void> patience = new CompletableFuture<>();
  private final int count;
  private final boolean alone;
  private int left;

  SplitQueues(List<Split> splits, Grant readers) {
    count = splits.size();
    left = count;
    alone = readers.executors().size() == 1;
    for (Split split : splits) {
      NodeId owner = alone ? readers.executors().getFirst() : readers.place(split);
      backlogs.computeIfAbsent(owner, _ -> new ArrayDeque<>()).add(split);
    }
    backlogs.forEach(
        (owner, own) ->
            first.put(owner, give(owner, own, alone ? FIRST_SPLITS_ALONE : FIRST_SPLITS)));
  }

  int count() {
    return count;
  }

  synchronized Splits first(NodeId executor) {
    return new Splits(first.getOrDefault(executor, List.of()), left == 0);
  }

  CompletableFuture<Splits> next(NodeId executor, int most) {
    Splits splits = take(executor, most);
    if (splits.last() || !splits.splits().isEmpty()) {
      if (splits.last()) {
        patience.complete(null);
      }
      return CompletableFuture.completedFuture(splits);
    }
    return patience
        .completeOnTimeout(null, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
        .thenApplyAsync(_ -> take(executor, most), Thread::startVirtualThread);
  }

  private synchronized Splits take(NodeId executor, int most) {
    begun.add(executor);
    ArrayDeque<Split> own = backlogs.get(executor);
    List<Split> splits;
    if (own != null && !own.isEmpty()) {
      splits = give(executor, own, alone ? most : Math.clamp(own.size() / 2, 1, most));
    } else {
      splits =
          backlogs.entrySet().stream()
              .filter(backlog -> patience.isDone() || begun.contains(backlog.getKey()))
              .map(Map.Entry::getValue)
              .max(Comparator.comparingInt(ArrayDeque::size))
              .map(
                  victim ->
                      give(executor, victim.reversed(), Math.clamp(victim.size() / 3, 1, most)))
              .orElse(List.of());
    }
    return new Splits(splits, left == 0);
  }

  private List<Split> give(NodeId executor, Deque<Split> from, int most) {
    List<Split> splits = new ArrayList<>();
    while (splits.size() < most && !from.isEmpty()) {
      splits.add(from.removeFirst());
    }
    left -= splits.size();
    given.computeIfAbsent(executor, _ -> new ArrayList<>()).addAll(splits);
    return splits;
  }

  /** All that an executor has had. */
  synchronized List<Split> givenTo(NodeId executor) {
    return List.copyOf(given.getOrDefault(executor, List.of()));
  }
}
