package dev.gannet.core.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Tells which parts of a plan change from one round of a recursion to the next. */
public final class WorkTables {
  private final Map<Integer, Set<Integer>> byNode = new HashMap<>();

  /** Whether a node reads the work table of a recursion that is above it. */
  public boolean areReadBy(PlanNode node) {
    return !readBy(node).isEmpty();
  }

  private Set<Integer> readBy(PlanNode node) {
    Set<Integer> tables = byNode.get(node.id());
    if (tables == null) {
      tables = new HashSet<>();
      for (PlanNode input : node.inputs()) {
        tables.addAll(readBy(input));
      }
      if (node instanceof PlanNode.WorkTable work) {
        tables.add(work.table());
      } else if (node instanceof PlanNode.Recursion recursion) {
        tables.remove(recursion.table());
      }
      byNode.put(node.id(), tables);
    }
    return tables;
  }
}
