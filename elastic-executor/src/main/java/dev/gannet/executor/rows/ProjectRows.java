package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Mapping;
import dev.gannet.functions.evaluation.Projection;
import java.util.List;

/** Computes expressions. */
public final class ProjectRows extends Mapping {
  private final Projection projection;

  public ProjectRows(List<Expr> expressions) {
    projection = Projection.compile(expressions);
  }

  @Override
  protected Batch apply(Batch input, Scratch scratch) {
    return projection.apply(input, scratch);
  }
}
