package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Rel.Ordering;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Applies a correlated LIMIT to the rows of each outer value. A row's rank is the count of the rows
 * before it, found by a self-join, so the work is quadratic in the rows of one outer value. The
 * other columns break ties, and rows that are wholly equal take consecutive ranks.
 */
final class LimitPerValue {
  private static final String ROWS_NAME = "ranked";

  private final Workspace workspace;
  private final Rel.Limit limit;
  private final UnaryOperator<Expr> withinDomain;

  LimitPerValue(Workspace workspace, Rel.Limit limit, UnaryOperator<Expr> withinDomain) {
    this.workspace = workspace;
    this.limit = limit;
    this.withinDomain = withinDomain;
  }

  /** Whether a relation's rows come in the order of a sort. */
  static boolean isOrdered(Rel rel) {
    return rel instanceof Rel.Sort
        || ((rel instanceof Rel.Project || rel instanceof Rel.Filter || rel instanceof Rel.Limit)
            && isOrdered(rel.inputs().getFirst()));
  }

  Lifted apply(Lifted input) {
    List<Column> own = limit.outputs();
    List<Column> columns = Stream.concat(own.stream(), input.domain().stream()).toList();
    int rows =
        workspace.define(
            ROWS_NAME,
            new Rel.Project(input.rel(), columns.stream().map(workspace::assign).toList()));

    Column copies = workspace.newColumn(SqlType.INT8);
    Rel distinct =
        grouped(
            workspace.read(rows, columns),
            columns,
            Rel.Measure.countRows(copies, Expr.Literal.TRUE));

    List<Column> others = workspace.newColumns(columns);
    Assignment found = workspace.assign(Expr.Literal.TRUE);
    Expr earlier =
        Exprs.and(
            Domain.same(input.domain(), others.subList(own.size(), others.size())),
            precedes(column -> others.get(columns.indexOf(column))));
    Rel pairs =
        new Rel.Join(
            Rel.Join.Kind.LEFT,
            distinct,
            workspace.read(rows, others).extend(List.of(found)),
            earlier);
    Column before = workspace.newColumn(SqlType.INT8);
    Rel counted = grouped(pairs, distinct.outputs(), Rel.Measure.countRows(before, found.column()));

    Column copy = workspace.newColumn(SqlType.INT8);
    Rel ranked = new Rel.Series(counted, Exprs.bigint(1), copies, Exprs.bigint(1), copy);
    return input.with(ranked.filter(isTaken(Exprs.bigintOperator("+", before, copy))));
  }

  private static Rel grouped(Rel input, List<Column> keys, Rel.Measure measure) {
    return new Rel.Aggregate(input, keys.stream().map(Assignment::keep).toList(), List.of(measure));
  }

  private Expr isTaken(Expr rank) {
    Expr count = withinDomain.apply(limit.count());
    Expr afterOffset =
        Exprs.bigintOperator(
            "-", rank, Exprs.coalesce(withinDomain.apply(limit.offset()), Exprs.bigint(0)));
    return Simplifier.simplifyCondition(
        Exprs.and(
            Exprs.compare(Comparison.GT, afterOffset, Exprs.bigint(0)),
            Exprs.or(
                List.of(Exprs.isNull(count), Exprs.compare(Comparison.LE, afterOffset, count)))));
  }

  /** Whether another row, whose columns the mapping gives, comes before this one. */
  private Expr precedes(UnaryOperator<Column> other) {
    Map<Column, Ordering> keys = new LinkedHashMap<>();
    sortKeys(limit.input()).forEach(key -> keys.putIfAbsent(key.column(), key));
    limit.outputs().forEach(column -> keys.putIfAbsent(column, new Ordering(column, false, false)));
    List<Expr> branches = new ArrayList<>();
    for (Ordering key : keys.values()) {
      Column mine = key.column();
      Column theirs = other.apply(mine);
      Expr differs = Exprs.not(Exprs.predicate(Form.NOT_DISTINCT, theirs, mine));
      Expr inOrder = Exprs.compare(key.descending() ? Comparison.GT : Comparison.LT, theirs, mine);
      branches.add(differs);
      branches.add(Exprs.coalesce(inOrder, Exprs.isNull(key.nullsFirst() ? theirs : mine)));
    }
    branches.add(Expr.Literal.FALSE);
    return branches.size() == 1
        ? Expr.Literal.FALSE
        : new Expr.Apply(Form.CASE, branches, SqlType.BOOL);
  }

  private static List<Ordering> sortKeys(Rel rel) {
    if (rel instanceof Rel.Sort sort) {
      return sort.keys();
    }
    if (rel instanceof Rel.Project && isOrdered(rel)) {
      throw SqlError.unsupported(
          "a correlated LIMIT that relies on the order of a subquery in FROM");
    }
    return isOrdered(rel) ? sortKeys(rel.inputs().getFirst()) : List.of();
  }
}
