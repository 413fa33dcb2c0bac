package dev.gannet.coordinator.optimizer.simplify;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Pulls out what all branches of an OR share, so that it can become a join key or move down alone:
 * {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}.
 */
final class FactorDisjunction {
  private FactorDisjunction() {}

  static Expr apply(Expr condition) {
    List<Expr> branches = Exprs.disjuncts(condition);
    if (branches.size() < 2 || Effects.isVolatile(condition)) {
      return condition;
    }
    Set<Expr> common = new LinkedHashSet<>(terms(branches.getFirst()));
    branches.forEach(branch -> common.retainAll(new HashSet<>(terms(branch))));
    if (common.isEmpty()) {
      return condition;
    }
    List<Expr> rests = new ArrayList<>();
    for (Expr branch : branches) {
      rests.add(Expr.and(terms(branch).stream().filter(term -> !common.contains(term)).toList()));
    }
    List<Expr> factors = new ArrayList<>(common);
    if (!rests.contains(Expr.Literal.TRUE)) {
      factors.add(Exprs.or(rests));
    }
    return Expr.and(factors);
  }

  /** A branch's conjuncts, with {@code b = a} spelled like {@code a = b}. */
  private static List<Expr> terms(Expr branch) {
    return branch.conjuncts().stream().map(FactorDisjunction::ordered).toList();
  }

  private static Expr ordered(Expr term) {
    return term instanceof Expr.Apply(Comparison comparison, List<Expr> sides, var _)
            && sides.get(0) instanceof Expr.Column first
            && sides.get(1) instanceof Expr.Column second
            && first.index() > second.index()
        ? Exprs.compare(comparison.mirrored(), second, first)
        : term;
  }
}
