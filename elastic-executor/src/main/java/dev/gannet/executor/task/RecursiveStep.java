package dev.gannet.executor.task;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.WorkTables;
import dev.gannet.executor.join.JoinRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the parts of a recursion's step that are the same in every round, to be made only once. */
final class RecursiveStep {
  private final PlanNode.Recursion recursion;
  private final WorkTables workTables = new WorkTables();
  private final Set<Integer> visited = new HashSet<>();
  private final List<PlanNode.Join> fixedBuilds = new ArrayList<>();
  private final List<PlanNode.Shared> fixedInputs = new ArrayList<>();

  RecursiveStep(PlanNode.Recursion recursion) {
    this.recursion = recursion;
    visit(recursion.step());
  }

  /** The joins whose build sides can be probed in every round. */
  List<PlanNode.Join> fixedBuilds() {
    return fixedBuilds;
  }

  List<PlanNode.Shared> fixedInputs() {
    return fixedInputs;
  }

  /** Whether the step is one pipeline that treats each row of the work table on its own. */
  boolean feedsItself() {
    PlanNode node = recursion.step();
    while (node instanceof PlanNode.Filter
        || node instanceof PlanNode.Project
        || node instanceof PlanNode.Generate
        || (node instanceof PlanNode.Join join && hasFixedBuild(join))) {
      node = node.inputs().getFirst();
    }
    return node instanceof PlanNode.WorkTable table && table.table() == recursion.table();
  }

  private boolean hasFixedBuild(PlanNode.Join join) {
    return !workTables.areReadBy(join.build()) && !JoinRules.givesBuildRows(join.kind());
  }

  private void visit(PlanNode node) {
    if (!visited.add(node.id())) {
      return;
    } else if (!workTables.areReadBy(node)) {
      fixedInputs.add((PlanNode.Shared) node);
    } else if (node instanceof PlanNode.Join join && hasFixedBuild(join)) {
      fixedBuilds.add(join);
      visit(join.probe());
    } else {
      node.inputs().forEach(this::visit);
    }
  }
}
