package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.storage.Split;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Hands out each split of one scan once. An executor gets its own in file order, then steals from
 * the end of the longest backlog. One that has not begun is left alone: it is only late, and its
 * splits are in its cache.
 */
final class SplitQueues {
  private final Map<NodeId, ArrayDeque<Split>> waiting = new HashMap<>();
  private final Map<NodeId, ArrayDeque<Split>> begun = new LinkedHashMap<>();

  SplitQueues(List<Demand.Read> reads, Grant grant) {
    for (Demand.Read read : reads) {
      waiting.computeIfAbsent(grant.place(read.split()), _ -> new ArrayDeque<>()).add(read.split());
    }
  }

  synchronized Optional<Split> next(NodeId executor) {
    ArrayDeque<Split> own =
        begun.computeIfAbsent(
            executor,
            _ -> Objects.requireNonNullElseGet(waiting.remove(executor), ArrayDeque::new));
    if (!own.isEmpty()) {
      return Optional.of(own.removeFirst());
    }
    return begun.values().stream()
        .max(Comparator.comparingInt(ArrayDeque::size))
        .map(ArrayDeque::pollLast);
  }
}
