package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.expression.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A subquery split into a base and the expressions above it. Those are evaluated after the join, so
 * they may read outer columns and never see a row that does not match.
 *
 * @param values the subquery's outputs by id, where they are not simply the base's
 * @param condition what a row of the base must pass
 */
record Peeled(Rel base, Map<Integer, Expr> values, Expr condition) {
  /** Takes off projections and sorts. */
  static Peeled projections(Rel query) {
    return peel(query, false, true);
  }

  /** Also takes off filters, if that leaves a base which always has exactly one row. */
  static Optional<Peeled> toOneRow(Rel query) {
    Peeled peeled = peel(query, true, true);
    boolean oneRow =
        peeled.base().equals(Rel.Values.ONE_ROW)
            || (peeled.base() instanceof Rel.Aggregate aggregate && aggregate.keys().isEmpty());
    return oneRow ? Optional.of(peeled) : Optional.empty();
  }

  /** An expression over the subquery's outputs, as one over the base's. */
  Expr inline(Expr expression) {
    return Exprs.substitute(expression, values);
  }

  private static Peeled peel(Rel rel, boolean filters, boolean top) {
    // Inlining a volatile value from further down might evaluate it twice.
    if (top || !rel.isVolatile()) {
      if (rel instanceof Rel.Sort sort) {
        return peel(sort.input(), filters, top);
      }
      if (rel instanceof Rel.Project project) {
        Peeled below = peel(project.input(), filters, false);
        Map<Integer, Expr> values = new HashMap<>();
        project
            .assignments()
            .forEach(each -> values.put(each.column().index(), below.inline(each.value())));
        return new Peeled(below.base(), values, below.condition());
      }
      if (filters && rel instanceof Rel.Filter filter) {
        Peeled below = peel(filter.input(), true, false);
        return new Peeled(
            below.base(),
            below.values(),
            Exprs.and(below.condition(), below.inline(filter.condition())));
      }
      if (filters && rel instanceof Rel.Values(var rows, var outputs) && rows.size() == 1) {
        Map<Integer, Expr> values = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
          values.put(outputs.get(i).index(), rows.getFirst().get(i));
        }
        return new Peeled(Rel.Values.ONE_ROW, values, Expr.Literal.TRUE);
      }
    }
    return new Peeled(rel, Map.of(), Expr.Literal.TRUE);
  }
}
