package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.core.expression.Expr;
import dev.gannet.resources.Grants;
import java.util.List;

/**
 * One execution of a plan.
 *
 * @param files is read only while the query is being placed
 * @param executors how many the user asks for, or 0 to let the resource manager choose
 * @param batchRows the most rows in a batch, up to {@code Batch.DEFAULT_ROWS}
 */
public record QueryRequest(
    LogicalPlan plan,
    Destination destination,
    List<Expr.Literal> parameters,
    TableFiles files,
    Grants grants,
    int executors,
    int batchRows,
    CheckpointMode checkpoints) {
  /** A request that is only ever restarted, so that its plan and the order of its splits hold. */
  public QueryRequest(
      LogicalPlan plan,
      Destination destination,
      List<Expr.Literal> parameters,
      TableFiles files,
      Grants grants,
      int executors,
      int batchRows) {
    this(plan, destination, parameters, files, grants, executors, batchRows, CheckpointMode.OFF);
  }
}
