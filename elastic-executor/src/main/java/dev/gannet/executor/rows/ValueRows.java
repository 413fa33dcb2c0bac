package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.functions.evaluation.Folding;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives rows of expressions. */
public final class ValueRows implements Source {
  private final Iterator<List<Expr>> rows;
  private final List<Expr.Literal> parameters;
  private final BatchBuilder builder;
  private final int batchRows;

  public ValueRows(PlanNode.Values values, List<Expr.Literal> parameters, int batchRows) {
    this.parameters = parameters;
    this.batchRows = batchRows;
    rows = values.rows().iterator();
    builder = new BatchBuilder(values.types());
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    builder.clear();
    while (rows.hasNext() && builder.size() < batchRows) {
      List<Expr> row = rows.next();
      @Nullable Object[] values = new Object[row.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = Folding.evaluate(row.get(i).bind(parameters));
      }
      builder.addRow(values);
    }
    return builder.size() == 0 ? null : builder.build();
  }
}
