package dev.gannet.coordinator.optimizer.physical;

import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import java.util.List;

/** Plans COPY FROM. */
public final class CopyPlanner {
  /** The size of the input is unknown, so it is planned as a large one. */
  private static final double ASSUMED_ROWS = 10_000_000;

  private CopyPlanner() {}

  /** The rows are projections over a relation whose columns stand for the fields. */
  public static LogicalPlan plan(
      String table, List<StoredColumn> fields, TextFormat format, Rel rows) {
    PlanNotes notes = new PlanNotes();
    PlanNode input = new PlanNode.CopyInput(notes.newId(1));
    PlanNode parsed =
        new PlanNode.ParseText(notes.newId(ASSUMED_ROWS), input, table, fields, format);
    Lowered result = lower(notes, rows, parsed);
    return notes.finish(
        Projections.select(
            notes, result.node(), rows.outputs().stream().map(result::resolve).toList()));
  }

  private static Lowered lower(PlanNotes notes, Rel rel, PlanNode parsed) {
    return rel instanceof Rel.Project project
        ? Projections.assign(notes, lower(notes, project.input(), parsed), project.assignments())
        : Lowered.of(parsed, rel.outputs());
  }
}
