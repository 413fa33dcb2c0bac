package dev.gannet.coordinator.optimizer;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.calcite.PushDown;
import dev.gannet.coordinator.optimizer.cost.Estimator;
import dev.gannet.coordinator.optimizer.join.JoinOrder;
import dev.gannet.coordinator.optimizer.physical.CopyPlanner;
import dev.gannet.coordinator.optimizer.physical.Lowering;
import dev.gannet.coordinator.optimizer.rewrite.PruneColumns;
import dev.gannet.coordinator.optimizer.rewrite.SplitDistinctAggregate;
import dev.gannet.coordinator.optimizer.unnest.Translator;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import java.util.List;
import java.util.function.IntFunction;

/** Plans queries. It keeps no state, so any thread may call it. */
public final class Optimizer {
  private Optimizer() {}

  /**
   * The cheapest plan found for a query. It gives the query's outputs, in their order.
   *
   * @param statistics by table OID; asked at most once for each table
   */
  public static LogicalPlan optimize(Relation query, IntFunction<TableStatistics> statistics) {
    Workspace workspace = new Workspace();
    Estimator estimator = new Estimator(workspace, statistics);
    Rel unnested = new Translator(workspace).withExactOutputs(query);
    PruneColumns.Result pruned = PruneColumns.apply(workspace, unnested);
    for (int id : pruned.definitions()) {
      workspace.redefine(id, rewrite(workspace, estimator, workspace.definition(id)));
    }
    Rel root = rewrite(workspace, estimator, pruned.root());
    return Lowering.plan(workspace, estimator, root, unnested.outputs());
  }

  /**
   * The plan of a COPY FROM, to be distributed to the table.
   *
   * @param fields the columns of the input, in its order
   * @param rows projections over a relation whose columns stand for the fields
   */
  public static LogicalPlan copy(
      String table, List<StoredColumn> fields, TextFormat format, Relation rows) {
    return CopyPlanner.plan(table, fields, format, new Translator(new Workspace()).translate(rows));
  }

  private static Rel rewrite(Workspace workspace, Estimator estimator, Rel rel) {
    Rel filtered = PushDown.apply(workspace, SplitDistinctAggregate.apply(workspace, rel));
    return new JoinOrder(workspace, estimator).apply(filtered);
  }
}
