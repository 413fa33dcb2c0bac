package dev.gannet.core.control;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The work of one plan node.
 *
 * @param rows the rows that it gave
 * @param nanos its own time, summed over threads
 * @param counters what else is worth showing, by label, such as row groups pruned
 */
public record OperatorProfile(long rows, long nanos, Map<String, Long> counters) {
  public static final OperatorProfile EMPTY = new OperatorProfile(0, 0, Map.of());

  public OperatorProfile plus(OperatorProfile other) {
    Map<String, Long> sums = new LinkedHashMap<>(counters);
    other.counters.forEach((label, count) -> sums.merge(label, count, Long::sum));
    return new OperatorProfile(rows + other.rows, nanos + other.nanos, sums);
  }
}
