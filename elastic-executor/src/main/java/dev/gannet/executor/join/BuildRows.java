package dev.gannet.executor.join;

import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.rows.Batches;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** After probing, gives the build rows that matched or those that did not, as the join asks. */
public final class BuildRows implements Source.Factory {
  private final PlanNode.Join join;
  private final JoinBuild build;
  private final int batchRows;
  private final AtomicInteger nextRow = new AtomicInteger();

  public BuildRows(PlanNode.Join join, JoinBuild build, int batchRows) {
    this.join = join;
    this.build = build;
    this.batchRows = batchRows;
  }

  @Override
  public int parallelism() {
    return Batches.threadsWorthUsing(build.table().size());
  }

  @Override
  public Source createSource() {
    JoinTable table = build.table();
    List<SqlType> probeTypes = join.probe().types();
    List<FlatVector> probeNulls =
        probeTypes.stream().map(type -> ConstantVector.of(type, null, 1).value()).toList();
    return scratch -> {
      int from = nextRow.getAndAdd(batchRows);
      if (from >= table.size()) {
        return null;
      }
      int[] rows = scratch.ints(batchRows);
      int count = select(table.matched(), from, Math.min(table.size(), from + batchRows), rows);
      Vector[] columns = new Vector[join.outputs().size()];
      for (int i = 0; i < columns.length; i++) {
        int column = join.outputs().get(i);
        columns[i] =
            column < probeTypes.size()
                ? new ConstantVector(probeNulls.get(column), count)
                : table.take(column - probeTypes.size(), rows, count, scratch);
      }
      return new Batch(columns, count);
    };
  }

  private int select(boolean[] matched, int from, int to, int[] rows) {
    boolean wanted = join.kind() == JoinKind.BUILD_SEMI;
    int count = 0;
    for (int row = from; row < to; row++) {
      rows[count] = row;
      count += matched[row] == wanted ? 1 : 0;
    }
    return count;
  }
}
