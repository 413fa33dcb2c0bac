package dev.gannet.coordinator.optimizer.calcite;

import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlExplainLevel;
import org.jspecify.annotations.Nullable;

/**
 * Answers Calcite's questions about plans from our own estimates. Its default handlers are compiled
 * at run time, which would add seconds to the first query.
 */
final class Metadata extends RelMetadataQuery {
  @Override
  public Double getRowCount(RelNode rel) {
    return rel.estimateRowCount(this);
  }

  @Override
  public @Nullable RelOptCost getCumulativeCost(RelNode rel) {
    return rel instanceof JoinEnumerator.Tree tree ? new RelOptCostImpl(tree.cost()) : null;
  }

  @Override
  public Boolean isVisibleInExplain(RelNode rel, SqlExplainLevel level) {
    return true;
  }
}
