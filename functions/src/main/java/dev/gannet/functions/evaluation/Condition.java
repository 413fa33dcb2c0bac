package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;

/** Finds the rows for which a boolean expression is true, on one thread. */
public final class Condition {
  private final Slots slots = new Slots();
  private final Selector selector;

  private Condition(Expr expression) {
    selector = new Compiler(slots).selector(new Terms().use(expression), true);
  }

  /** Compiles an expression whose parameters are bound. */
  public static Condition compile(Expr expression) {
    return new Condition(Folding.fold(expression));
  }

  /**
   * Writes the positions of those rows, ascending, and counts them. It gives back all the scratch
   * that it takes.
   *
   * @param rows has room for every row of the batch
   */
  public int select(Batch input, int[] rows, Scratch scratch) {
    if (input.size() == 0) {
      return 0;
    }
    Scratch.Mark mark = scratch.mark();
    int count = selector.select(slots.frame(input, scratch), rows);
    scratch.release(mark);
    return count;
  }
}
