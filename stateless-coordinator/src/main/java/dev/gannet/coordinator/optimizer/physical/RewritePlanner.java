package dev.gannet.coordinator.optimizer.physical;

import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.stream.IntStream;

/** Plans the reading half of a compaction. */
public final class RewritePlanner {
  private RewritePlanner() {}

  /** Gives all columns of the files' live rows, in their order. */
  public static LogicalPlan plan(Table table, List<StoredFile> files) {
    PlanNotes notes = new PlanNotes();
    double rows = files.stream().mapToLong(StoredFile::liveRows).sum();
    int id = notes.newId(rows);
    notes.scan(new TableScan(id, table.oid(), table.columns(), Expr.Literal.TRUE), rows);
    return notes.finish(
        new PlanNode.Scan(
            id,
            table.name(),
            table.columns(),
            Expr.Literal.TRUE,
            IntStream.range(0, table.columns().size()).boxed().toList(),
            files.stream().map(StoredFile::id).toList()));
  }
}
