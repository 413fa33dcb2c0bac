package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.evaluation.Condition;
import java.util.List;

/** A condition that is given only the columns it reads, so that the others need not be made. */
public final class ColumnCondition {
  private final List<Integer> columns;
  private final Condition condition;

  public ColumnCondition(Expr expression) {
    columns = Columns.readBy(expression);
    condition = Condition.compile(expression.remap(columns::indexOf));
  }

  /** The positions that the expression reads, in the order that {@link #select} wants them. */
  public List<Integer> columns() {
    return columns;
  }

  public int select(Batch batch, int[] selected, Scratch scratch) {
    return condition.select(batch, selected, scratch);
  }
}
