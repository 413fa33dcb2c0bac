package dev.gannet.coordinator.optimizer.physical;

import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import java.util.List;

/** Plans COPY FROM. */
public final class CopyPlanner {
  /** The size of the input is unknown, so it is planned as a large one. */
  private static final double ASSUMED_ROWS = 10_000_000;

  private CopyPlanner() {}

  public static LogicalPlan plan(
      String table, List<StoredColumn> fields, TextFormat format, List<Expr> row) {
    PlanNotes notes = new PlanNotes();
    PlanNode input = new PlanNode.CopyInput(notes.newId(1));
    PlanNode parsed =
        new PlanNode.ParseText(notes.newId(ASSUMED_ROWS), input, table, fields, format);
    return notes.finish(
        Projections.select(notes, parsed, row.stream().map(Simplifier::simplify).toList()));
  }
}
