package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values that a subquery takes from the outer query. The outer query is computed once
 * and read for both the domain and the join, so that the two agree.
 */
final class Domain {
  private static final String OUTER_NAME = "outer";

  private final Workspace workspace;
  private final Rel outer;
  private final Expr guard;
  private final List<Column> columns;
  private final List<Expr> identity;
  private @Nullable Integer definition;

  /**
   * @param columns the outer columns that the subquery reads
   * @param guard true for the outer rows that need the subquery
   */
  Domain(Workspace workspace, Rel outer, List<Column> columns, Expr guard) {
    this.workspace = workspace;
    this.outer = outer;
    this.guard = guard;
    this.columns = columns;
    this.identity = identity(columns);
  }

  /**
   * Expressions that are all equal only for rows that nothing tells apart. Equality alone would
   * merge 1.0 with 1.00, -0 with 0 and '1 day' with '24 hours', so those types add their text.
   */
  static List<Expr> identity(List<Column> columns) {
    List<Expr> identity = new ArrayList<>(columns);
    for (Column column : columns) {
      boolean hasEqualForms =
          switch (column.type().representation()) {
            case DOUBLE, INTERVAL -> true;
            case NUMERIC -> !column.type().hasModifier();
            case LONG, BYTES -> false;
          };
      if (hasEqualForms) {
        identity.add(new Expr.Apply(Form.CAST, List.of(column), SqlType.TEXT));
      }
    }
    return identity;
  }

  /** Whether two lists hold the same values, NULLs included. */
  static Expr same(List<? extends Expr> left, List<? extends Expr> right) {
    return Expr.and(
        IntStream.range(0, left.size())
            .mapToObj(i -> Exprs.predicate(Form.NOT_DISTINCT, left.get(i), right.get(i)))
            .toList());
  }

  /** The outer query, to be joined after all readings of the domain are made. */
  Rel outer() {
    return definition == null ? outer : workspace.read(definition, outer.outputs());
  }

  /** A new reading of the domain. */
  Lifted read() {
    if (definition == null) {
      definition = workspace.define(OUTER_NAME, outer);
    }
    List<Column> copies = workspace.newColumns(outer.outputs());
    Map<Integer, Column> renamed = byId(outer.outputs(), copies);
    Rel rows = workspace.read(definition, copies).filter(Exprs.substitute(guard, renamed));
    List<Rel.Assignment> keys =
        identity.stream().map(value -> workspace.assign(Exprs.substitute(value, renamed))).toList();
    return Lifted.withDomain(
        new Rel.Aggregate(rows, keys, List.of()), Rel.Assignment.columns(keys));
  }

  /** Makes expressions read a domain's columns in place of the outer ones. */
  UnaryOperator<Expr> within(List<Column> domain) {
    Map<Integer, Column> values = domain.isEmpty() ? Map.of() : byId(columns, domain);
    return expression -> Exprs.substitute(expression, values);
  }

  /** Whether a row with these domain columns belongs to an outer row. */
  Expr matchesOuter(List<Column> domain) {
    return same(identity, domain);
  }

  static Map<Integer, Column> byId(List<Column> from, List<Column> to) {
    Map<Integer, Column> mapping = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      mapping.put(from.get(i).index(), to.get(i));
    }
    return mapping;
  }
}
