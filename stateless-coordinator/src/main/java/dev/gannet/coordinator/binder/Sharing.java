package dev.gannet.coordinator.binder;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Counts the readings of WITH queries. Both passes meet them in one order, which numbers them. */
final class Sharing {
  private final Set<Integer> knownReadOnce;
  private final Map<Integer, Integer> readings = new HashMap<>();
  private int queries;

  Sharing(Set<Integer> knownReadOnce) {
    this.knownReadOnce = knownReadOnce;
  }

  int nextId() {
    return queries++;
  }

  /** Counts a reading, and tells whether the pass before found it to be the only one. */
  boolean isOnlyReading(int id) {
    readings.merge(id, 1, Integer::sum);
    return knownReadOnce.contains(id);
  }

  Set<Integer> readOnce() {
    return readings.keySet().stream()
        .filter(id -> readings.getOrDefault(id, 0) == 1)
        .collect(Collectors.toSet());
  }
}
