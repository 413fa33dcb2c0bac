package dev.gannet.executor.scan;

import dev.gannet.core.chunk.IntegerChunk;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.rows.ColumnCondition;
import dev.gannet.functions.evaluation.Pruning;

/** Any condition, on the widened values of the columns that it reads. */
final class ExpressionTest implements RowTest {
  private final Expr expression;
  private final ColumnCondition condition;

  ExpressionTest(Expr expression) {
    this.expression = expression;
    condition = new ColumnCondition(expression);
  }

  @Override
  public boolean mayPass(BlockRows rows) {
    return condition.columns().size() != 1
        || !(rows.chunk(condition.columns().getFirst()) instanceof IntegerChunk chunk)
        || chunk.nulls() != null
        || Pruning.mayMatch(
            expression,
            _ ->
                new ColumnBounds(
                    rows.count(),
                    0,
                    value(chunk, chunk.blockMin(rows.from())),
                    value(chunk, chunk.blockMax(rows.from()))));
  }

  private static Object value(IntegerChunk chunk, long stored) {
    return chunk.scale() == IntegerChunk.NOT_DECIMAL
        ? Long.valueOf(stored)
        : Numeric.of(stored, chunk.scale());
  }

  @Override
  public void apply(BlockRows rows, Scratch scratch) {
    int[] positions = scratch.ints(rows.count());
    rows.keep(
        positions, condition.select(rows.widen(condition.columns(), scratch), positions, scratch));
  }
}
