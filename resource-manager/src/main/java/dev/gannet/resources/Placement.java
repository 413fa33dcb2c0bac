package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Chooses which executors a query gets. Any thread may call it. */
final class Placement {
  /**
   * Bounds the ranks that one choice computes. A larger query is judged by a sample of its splits.
   */
  private static final int MAX_RANKS = 1 << 18;

  private final AtomicInteger turn = new AtomicInteger();

  /** Those that own most of the bytes come first. Those that own none take turns. */
  List<NodeId> choose(List<Demand.Read> reads, int count, List<NodeId> candidates) {
    if (candidates.size() == 1) {
      return candidates;
    }
    // Owners that tie stay in the order of their splits: the same at each run, and favouring none.
    Map<NodeId, Long> ownedBytes = new LinkedHashMap<>();
    int stride = Math.ceilDiv(reads.size(), Math.max(1, MAX_RANKS / candidates.size()));
    for (int i = 0; i < reads.size(); i += stride) {
      Demand.Read read = reads.get(i);
      // Even a read of no column needs its file's footer, which is cached too.
      ownedBytes.merge(Rendezvous.best(read.split(), candidates), read.bytes() + 1, Long::sum);
    }
    List<NodeId> chosen =
        ownedBytes.entrySet().stream()
            .sorted(Map.Entry.<NodeId, Long>comparingByValue().reversed())
            .limit(count)
            .map(Map.Entry::getKey)
            .collect(Collectors.toCollection(ArrayList::new));
    for (int i = Math.floorMod(turn.getAndAdd(count - chosen.size()), candidates.size());
        chosen.size() < count;
        i++) {
      NodeId next = candidates.get(i % candidates.size());
      if (!ownedBytes.containsKey(next)) {
        chosen.add(next);
      }
    }
    return chosen;
  }

  /** Survivors keep their places, and spares take those of the lost while any are left. */
  static List<NodeId> replaceLost(
      List<NodeId> granted, Predicate<NodeId> isAlive, List<NodeId> candidates) {
    Set<NodeId> taken = Set.copyOf(granted);
    Iterator<NodeId> spares =
        candidates.stream().filter(candidate -> !taken.contains(candidate)).iterator();
    List<NodeId> renewed = new ArrayList<>();
    for (NodeId executor : granted) {
      if (isAlive.test(executor)) {
        renewed.add(executor);
      } else if (spares.hasNext()) {
        renewed.add(spares.next());
      }
    }
    return renewed;
  }
}
