package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.set.SetFunctions;
import java.util.List;

/**
 * A LIMIT as a filter on row numbers, for one that applies to the rows of each outer value, or
 * whose counts come from subqueries.
 *
 * @param rows the limit's input with a number for each row
 */
record RankedLimit(Rel rows, Column number) {
  static RankedLimit of(Workspace workspace, Rel input) {
    Column number = workspace.newColumn(SqlType.INT8);
    WindowSpec spec =
        new WindowSpec(
            List.of(),
            List.of(),
            List.of(WindowFunction.ROW_NUMBER.withoutArguments(SqlType.INT8)));
    return new RankedLimit(
        InputOrder.madeExplicit(workspace, new Rel.Window(input, List.of(), spec, List.of(number))),
        number);
  }

  /** The condition that the limit's rows pass. */
  Expr isTaken(Expr offset, Expr count) {
    Expr skipped =
        Simplifier.simplify(
            Exprs.coalesce(checked(SetFunctions.CHECK_OFFSET, offset), Exprs.bigint(0)));
    Expr taken = checked(SetFunctions.CHECK_LIMIT, count);
    boolean skips = !skipped.equals(Exprs.bigint(0));
    Expr afterOffset = skips ? Exprs.bigintOperator("-", number, skipped) : number;
    return Simplifier.simplifyCondition(
        Exprs.and(
            skips ? Exprs.compare(Comparison.GT, number, skipped) : Expr.Literal.TRUE,
            Exprs.or(
                List.of(Exprs.isNull(count), Exprs.compare(Comparison.LE, afterOffset, taken)))));
  }

  private static Expr checked(Signature check, Expr rows) {
    return new Expr.Apply(check, List.of(rows), SqlType.INT8);
  }
}
