package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.functions.evaluation.Effects;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A condition that can be a join key: it equates an expression over one side with one over the
 * other.
 */
public record Equality(Expr left, Expr right, boolean nullsEqual) {
  /** The condition as such an equality, given tests of what belongs to each side. */
  public static Optional<Equality> of(
      Expr condition, Predicate<Expr> isLeft, Predicate<Expr> isRight) {
    if (!(condition instanceof Expr.Apply apply)
        || (apply.operator() != Comparison.EQ && apply.operator() != Form.NOT_DISTINCT)
        || Effects.isVolatile(condition)) {
      return Optional.empty();
    }
    boolean nullsEqual = apply.operator() == Form.NOT_DISTINCT;
    Expr first = apply.arguments().get(0);
    Expr second = apply.arguments().get(1);
    if (isLeft.test(first) && isRight.test(second)) {
      return Optional.of(new Equality(first, second, nullsEqual));
    }
    return isLeft.test(second) && isRight.test(first)
        ? Optional.of(new Equality(second, first, nullsEqual))
        : Optional.empty();
  }

  /** The same, for sides that are sets of column ids and that must each be read. */
  public static Optional<Equality> between(Expr condition, BitSet left, BitSet right) {
    return of(
        condition,
        side -> Exprs.readsAny(side, left) && Exprs.readsOnly(side, left),
        side -> Exprs.readsAny(side, right) && Exprs.readsOnly(side, right));
  }

  public Expr condition() {
    return Exprs.predicate(nullsEqual ? Form.NOT_DISTINCT : Comparison.EQ, left, right);
  }
}
