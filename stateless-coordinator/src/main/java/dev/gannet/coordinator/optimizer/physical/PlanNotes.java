package dev.gannet.coordinator.optimizer.physical;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands out node ids, and collects what a {@link LogicalPlan} says about its nodes. */
final class PlanNotes {
  private final Map<Integer, Double> rows = new HashMap<>();
  private final Map<Integer, String> labels = new HashMap<>();
  private final List<TableScan> scans = new ArrayList<>();
  private double work;

  /** The id of a new node that is expected to give so many rows. */
  int newId(double estimatedRows) {
    int id = rows.size();
    rows.put(id, estimatedRows);
    work += estimatedRows;
    return id;
  }

  /** The id of a new node that gives as many rows as its input, at little cost. */
  int newIdAbove(PlanNode input) {
    int id = rows.size();
    rows.put(id, requireNonNull(rows.get(input.id())));
    return id;
  }

  void label(int id, String label) {
    labels.put(id, label);
  }

  void scan(TableScan scan, double tableRows) {
    scans.add(scan);
    work += tableRows;
  }

  LogicalPlan finish(PlanNode root) {
    PlanChecker.check(root);
    return new LogicalPlan(root, scans, rows, labels, work);
  }
}
