package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Mapping;
import dev.gannet.functions.evaluation.Condition;

/** Keeps the rows for which a condition is true. */
public final class FilterRows extends Mapping {
  private final Condition condition;

  public FilterRows(Expr condition) {
    this.condition = Condition.compile(condition);
  }

  @Override
  protected Batch apply(Batch input, Scratch scratch) {
    int[] rows = scratch.ints(input.size());
    int count = condition.select(input, rows, scratch);
    return count == input.size() ? input : input.take(rows, count, scratch);
  }
}
