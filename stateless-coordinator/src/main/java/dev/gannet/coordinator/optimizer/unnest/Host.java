package dev.gannet.coordinator.optimizer.unnest;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Nullability;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Rel.Join.Kind;
import dev.gannet.coordinator.optimizer.algebra.RowLimits;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The relation that subqueries are evaluated for. Each one adds a join to it. */
final class Host {
  /**
   * A subquery without correlation. An outer row's result is the rows that match the condition.
   *
   * @param value an expression over the subquery's outputs, as one over these rows
   */
  private record Matches(Rel rows, Expr condition, Expr value) {}

  private final Workspace workspace;
  private Rel rel;

  Host(Workspace workspace, Rel rel) {
    this.workspace = workspace;
    this.rel = rel;
  }

  Rel rel() {
    return rel;
  }

  void replace(Rel other) {
    rel = other;
  }

  boolean givesAny(Set<Column> columns) {
    return !columns.isEmpty() && rel.outputs().stream().anyMatch(columns::contains);
  }

  void restrict(Expr condition) {
    rel = rel.filter(Simplifier.simplifyCondition(condition));
  }

  /** The value of a scalar subquery, for the rows on which a guard is true. */
  Expr scalar(Rel query, Column result, Expr guard) {
    Expr absent = Exprs.nullOf(result.type());
    Optional<Peeled> oneRow = addOneRow(query, guard);
    if (oneRow.isPresent()) {
      return Exprs.when(oneRow.get().condition(), oneRow.get().inline(result), absent);
    }
    Matches matches = matches(query, result, guard);
    Rel rows = matches.rows();
    Expr value = matches.value();
    if (!rows.outputs().contains(value)) {
      Assignment found = workspace.assign(Expr.Literal.TRUE);
      rows = rows.extend(List.of(found));
      value = Exprs.when(found.column(), value, absent);
    }
    add(Kind.SINGLE, rows, Exprs.and(guard, matches.condition()), null);
    return value;
  }

  /**
   * The three-valued OR of a test over a query's rows.
   *
   * @param nullIsFalse whether false will do in place of NULL
   */
  Expr any(Rel query, Expr test, Expr guard, boolean nullIsFalse) {
    Rel rows = test.equals(Expr.Literal.TRUE) ? withSameExistence(query) : query;
    Optional<Peeled> oneRow = addOneRow(rows, guard);
    if (oneRow.isPresent()) {
      return Exprs.when(oneRow.get().condition(), oneRow.get().inline(test), Expr.Literal.FALSE);
    }
    return mark(withTwoValuedTestsAsConditions(matches(rows, test, guard), nullIsFalse));
  }

  /** Keeps the rows for which {@link #any} is true, or if negated those for which it is false. */
  void restrictToMatches(Rel query, Expr test, boolean negated) {
    Rel rows = test.equals(Expr.Literal.TRUE) ? withSameExistence(query) : query;
    if (Peeled.toOneRow(rows).isPresent()) {
      Expr found = any(rows, test, Expr.Literal.TRUE, !negated);
      restrict(negated ? Exprs.not(found) : found);
      return;
    }
    Matches matches =
        withTwoValuedTestsAsConditions(matches(rows, test, Expr.Literal.TRUE), !negated);
    if (matches.value().equals(Expr.Literal.TRUE)) {
      add(negated ? Kind.ANTI : Kind.SEMI, matches.rows(), matches.condition(), null);
    } else {
      // NOT IN: a test that is NULL rejects the row too, which an anti join would keep.
      restrict(Exprs.not(mark(matches)));
    }
  }

  /** Joins a relation of FROM, which may be lateral. */
  Rel join(Kind kind, Rel right, Expr on) {
    if (!isCorrelated(right)) {
      return new Rel.Join(kind, rel, right, on);
    }
    Peeled projected = Peeled.projections(right);
    if (kind == Kind.INNER
        && projected.base() instanceof Rel.Generate generate
        && generate.input().equals(Rel.Values.ONE_ROW)) {
      return withOutputs(generate.withInput(rel), right, projected::inline).filter(on);
    }
    Optional<Peeled> oneRow =
        kind == Kind.LEFT && right.holdsVolatile()
            ? Optional.empty()
            : addOneRow(right, Expr.Literal.TRUE);
    if (oneRow.isEmpty()) {
      Decorrelator decorrelator = new Decorrelator(workspace, rel, right, Expr.Literal.TRUE);
      Lifted lifted = decorrelator.lift(right);
      return new Rel.Join(
          kind, decorrelator.outer(), lifted.rel(), Exprs.and(decorrelator.condition(lifted), on));
    }
    Peeled row = oneRow.get();
    if (kind == Kind.INNER) {
      return withOutputs(rel.filter(row.condition()), right, row::inline).filter(on);
    }
    Expr matched = Exprs.and(row.condition(), row.inline(on));
    return withOutputs(
        rel, right, column -> Exprs.when(matched, row.inline(column), Exprs.nullOf(column.type())));
  }

  /** Gives the host's columns, and computes those of a lateral relation. */
  private Rel withOutputs(Rel input, Rel lateral, UnaryOperator<Expr> values) {
    Map<Column, Assignment> assignments = new LinkedHashMap<>();
    rel.outputs().forEach(column -> assignments.put(column, Assignment.keep(column)));
    lateral
        .outputs()
        .forEach(column -> assignments.put(column, new Assignment(column, values.apply(column))));
    return new Rel.Project(input, List.copyOf(assignments.values()));
  }

  /**
   * If a query has at most one row that needs no search, adds what its values are computed from.
   * The result's expressions are over the host's new columns.
   */
  private Optional<Peeled> addOneRow(Rel query, Expr guard) {
    Optional<Peeled> oneRow = Peeled.toOneRow(query);
    // Without correlation a subquery is evaluated once, not for each row.
    if (oneRow.isEmpty() || (!isCorrelated(query) && query.holdsVolatile())) {
      return Optional.empty();
    }
    Peeled peeled = oneRow.get();
    if (!(peeled.base() instanceof Rel.Aggregate aggregate)) {
      return oneRow;
    }
    if (!isCorrelated(aggregate)) {
      rel = new Rel.Join(Kind.INNER, rel, aggregate, Expr.Literal.TRUE);
      return oneRow;
    }
    Decorrelator decorrelator = new Decorrelator(workspace, rel, aggregate, guard);
    Decorrelator.Groups groups = decorrelator.liftGlobal(aggregate);
    rel = decorrelator.outer();
    add(Kind.LEFT, groups.lifted().rel(), decorrelator.condition(groups.lifted()), null);
    Map<Integer, Expr> results = new HashMap<>();
    groups.results().forEach(each -> results.put(each.column().index(), each.value()));
    Map<Integer, Expr> values = new HashMap<>(results);
    peeled.values().forEach((id, value) -> values.put(id, Exprs.substitute(value, results)));
    return Optional.of(new Peeled(rel, values, Exprs.substitute(peeled.condition(), results)));
  }

  private Matches matches(Rel query, Expr value, Expr guard) {
    if (!isCorrelated(query)) {
      return new Matches(query, Expr.Literal.TRUE, value);
    }
    Peeled peeled = Peeled.projections(query);
    Decorrelator decorrelator = new Decorrelator(workspace, rel, peeled.base(), guard);
    Lifted lifted = decorrelator.lift(peeled.base());
    rel = decorrelator.outer();
    return new Matches(lifted.rel(), decorrelator.condition(lifted), peeled.inline(value));
  }

  /** A part of a test that is only ever true or false can pick the matches, and so be a key. */
  private Matches withTwoValuedTestsAsConditions(Matches matches, boolean nullIsFalse) {
    BitSet neverNull = Nullability.neverNull(rel);
    neverNull.or(Nullability.neverNull(matches.rows()));
    Map<Boolean, List<Expr>> parts =
        matches.value().conjuncts().stream()
            .collect(
                Collectors.partitioningBy(
                    part -> nullIsFalse || Nullability.isNeverNull(part, neverNull)));
    return new Matches(
        matches.rows(),
        Exprs.and(matches.condition(), Expr.and(requireNonNull(parts.get(true)))),
        Expr.and(requireNonNull(parts.get(false))));
  }

  private Column mark(Matches matches) {
    Assignment mark = workspace.assign(matches.value());
    add(Kind.MARK, matches.rows(), matches.condition(), mark);
    return mark.column();
  }

  /** Adds a join, with the conditions that read only its right side as a filter there. */
  private void add(Kind kind, Rel right, Expr condition, @Nullable Assignment mark) {
    BitSet rightIds = Exprs.ids(right.outputs());
    List<Expr> below = new ArrayList<>();
    List<Expr> between = new ArrayList<>();
    for (Expr conjunct : Simplifier.simplifyCondition(condition).conjuncts()) {
      boolean oneSided = Exprs.readsOnly(conjunct, rightIds) && !Effects.isVolatile(conjunct);
      (oneSided ? below : between).add(conjunct);
    }
    rel = new Rel.Join(kind, rel, right.filter(Expr.and(below)), Expr.and(between), mark);
  }

  private boolean isCorrelated(Rel query) {
    return givesAny(workspace.freeColumns(query));
  }

  /** Takes off the operators that cannot change whether there is a row. */
  private static Rel withSameExistence(Rel query) {
    boolean keepsExistence =
        query instanceof Rel.Project
            || query instanceof Rel.Sort
            || (query instanceof Rel.Aggregate aggregate && !aggregate.keys().isEmpty())
            || (query instanceof Rel.Limit limit
                && limit.offset().equals(RowLimits.NONE)
                && limit.count() instanceof Expr.Literal(Long count, var _)
                && count > 0);
    return keepsExistence ? withSameExistence(query.inputs().getFirst()) : query;
  }
}
