package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import java.util.BitSet;
import java.util.List;

/**
 * A part of a subquery that no longer reads the outer query, and holds its results for all outer
 * rows. It has conditions or a domain, not both.
 *
 * @param conditions over its columns and the outer ones: what picks an outer row's result
 * @param domain its columns that say which outer values a row belongs to
 */
record Lifted(Rel rel, List<Expr> conditions, List<Column> domain) {
  static Lifted withConditions(Rel rel, List<Expr> conditions) {
    return new Lifted(rel, conditions, List.of());
  }

  static Lifted withDomain(Rel rel, List<Column> domain) {
    return new Lifted(rel, List.of(), domain);
  }

  boolean hasDomain() {
    return !domain.isEmpty();
  }

  Lifted with(Rel other) {
    return new Lifted(other, conditions, domain);
  }

  /** Its columns that the operators above must pass on. */
  List<Column> linkColumns() {
    BitSet read = Exprs.ids(conditions);
    return hasDomain()
        ? domain
        : rel.outputs().stream().filter(column -> read.get(column.index())).toList();
  }
}
