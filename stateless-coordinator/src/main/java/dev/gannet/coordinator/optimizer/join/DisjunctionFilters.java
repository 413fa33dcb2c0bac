package dev.gannet.coordinator.optimizer.join;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.functions.evaluation.Effects;
import java.util.BitSet;
import java.util.List;

/**
 * Derives a filter for one input from an OR over several, if every branch restricts that input:
 * {@code (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)} gives {@code a.x = 1 OR a.x = 3}.
 */
final class DisjunctionFilters {
  private DisjunctionFilters() {}

  static void apply(JoinGraph graph) {
    for (Expr condition : graph.conditions()) {
      graph.inputsReadBy(List.of(condition)).stream()
          .filter(input -> !graph.isAttached(input))
          .forEach(
              input -> {
                Expr implied =
                    implied(condition, Exprs.ids(graph.inputs().get(input).rel().outputs()));
                if (!implied.equals(Expr.Literal.TRUE)) {
                  graph.restrict(input, Simplifier.simplifyCondition(implied));
                }
              });
    }
  }

  /** What a condition says about some columns alone. Parts that may fail have lost their guards. */
  private static Expr implied(Expr condition, BitSet ids) {
    if (condition instanceof Expr.Apply apply
        && (apply.operator() == Form.AND || apply.operator() == Form.OR)) {
      List<Expr> parts =
          apply.arguments().stream().map(argument -> implied(argument, ids)).toList();
      if (apply.operator() == Form.AND) {
        return Exprs.and(parts);
      }
      return parts.contains(Expr.Literal.TRUE) ? Expr.Literal.TRUE : Exprs.or(parts);
    }
    return Exprs.readsOnly(condition, ids) && !Effects.canFail(condition)
        ? condition
        : Expr.Literal.TRUE;
  }
}
