package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.List;

/** Computes expressions over batches, on one thread. What they have in common is computed once. */
public final class Projection {
  private final List<SqlType> types;
  private final Slots slots;
  private final List<Node> nodes;

  /** Compiles the expressions as they are, without folding. */
  Projection(List<Expr> expressions) {
    Terms terms = new Terms();
    List<Term> roots = expressions.stream().map(terms::use).toList();
    types = expressions.stream().map(Expr::type).toList();
    slots = new Slots();
    nodes = roots.stream().map(new Compiler(slots)::node).toList();
  }

  /** Compiles expressions whose parameters are bound. */
  public static Projection compile(List<Expr> expressions) {
    return new Projection(expressions.stream().map(Folding::fold).toList());
  }

  /**
   * One column per expression. They may share the input's arrays, the scratch's or this object's,
   * so they last until the next call at most.
   */
  public Batch apply(Batch input, Scratch scratch) {
    Vector[] columns = new Vector[nodes.size()];
    Frame frame = slots.frame(input, scratch);
    for (int i = 0; i < columns.length; i++) {
      columns[i] =
          input.size() == 0 ? VectorBuilder.of(types.get(i)).build() : nodes.get(i).evaluate(frame);
    }
    return new Batch(columns, input.size());
  }
}
