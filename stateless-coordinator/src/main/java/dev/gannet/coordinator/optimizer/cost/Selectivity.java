package dev.gannet.coordinator.optimizer.cost;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Apply;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates filters. Each conjunct narrows the columns that it tests before the next is judged, so
 * the two ends of a range are considered together.
 */
public final class Selectivity {
  private static final double UNKNOWN_RANGE = 1.0 / 3;
  private static final double UNKNOWN_CONDITION = 0.5;

  /** Of a function such as LIKE, whose negated forms have names that start with "!". */
  private static final double MATCH = 0.1;

  /** The least that a range keeps of a column whose bounds are only inferred. */
  private static final double MIN_INFERRED_RANGE = 0.02;

  /** The fraction of rows that pass, and what then holds for the columns tested. */
  private record Outcome(double fraction, Map<Integer, ColumnEstimate> columns) {
    static Outcome of(double fraction) {
      return new Outcome(fraction, Map.of());
    }

    static Outcome of(double fraction, Expr tested, ColumnEstimate after) {
      return tested instanceof Column column
          ? new Outcome(fraction, Map.of(column.index(), after))
          : of(fraction);
    }
  }

  private Selectivity() {}

  public static double fraction(Estimate input, Expr condition) {
    return judge(input, condition).fraction();
  }

  static Estimate filter(Estimate input, Expr condition) {
    if (condition.equals(Expr.Literal.TRUE)) {
      return input;
    }
    Outcome outcome = judge(input, condition);
    Estimate sampled = input.sampled(outcome.fraction());
    Map<Integer, ColumnEstimate> columns = new HashMap<>(sampled.columns());
    outcome
        .columns()
        .forEach(
            (id, column) ->
                columns.put(
                    id,
                    column.withValues(
                        Math.min(column.distinct(), sampled.rows()), column.domain())));
    return new Estimate(sampled.rows(), columns);
  }

  private static Outcome judge(Estimate input, Expr condition) {
    if (!(condition instanceof Apply apply)) {
      return Outcome.of(
          condition instanceof Expr.Literal
              ? (condition.equals(Expr.Literal.TRUE) ? 1 : 0)
              : UNKNOWN_CONDITION);
    }
    List<Expr> arguments = apply.arguments();
    return switch (apply.operator()) {
      case Form.AND -> all(input, arguments);
      case Form.OR -> any(input, arguments);
      case Form.NOT -> Outcome.of(1 - fraction(input, arguments.getFirst()));
      case Form.IS_NULL ->
          Outcome.of(
              Math.max(
                  input.of(arguments.getFirst()).nullFraction(),
                  1 / ColumnEstimate.DEFAULT_DISTINCT));
      case Form.IN -> oneOf(input, arguments.getFirst(), arguments.size() - 1);
      case Form.NOT_DISTINCT, Comparison.EQ -> equal(input, arguments.get(0), arguments.get(1));
      case Comparison.NE ->
          Outcome.of(
              1 - Math.min(0.5, equal(input, arguments.get(0), arguments.get(1)).fraction()));
      case Comparison comparison -> range(input, comparison, arguments.get(0), arguments.get(1));
      case Signature function -> Outcome.of(function.name().startsWith("!") ? 1 - MATCH : MATCH);
      case Form _ -> Outcome.of(UNKNOWN_CONDITION);
    };
  }

  private static Outcome all(Estimate input, List<Expr> conjuncts) {
    double fraction = 1;
    Map<Integer, ColumnEstimate> narrowed = new HashMap<>();
    Map<Integer, ColumnEstimate> current = new HashMap<>(input.columns());
    for (Expr conjunct : conjuncts) {
      Outcome outcome = judge(new Estimate(input.rows(), current), conjunct);
      fraction *= outcome.fraction();
      narrowed.putAll(outcome.columns());
      current.putAll(outcome.columns());
    }
    return new Outcome(fraction, narrowed);
  }

  /** A column is narrowed only if every branch narrows it. */
  private static Outcome any(Estimate input, List<Expr> branches) {
    Outcome first = judge(input, branches.getFirst());
    double fails = 1 - first.fraction();
    Map<Integer, ColumnEstimate> narrowed = new HashMap<>(first.columns());
    for (Expr branch : branches.subList(1, branches.size())) {
      Outcome outcome = judge(input, branch);
      fails *= 1 - outcome.fraction();
      narrowed.keySet().retainAll(outcome.columns().keySet());
      narrowed.replaceAll(
          (id, sofar) -> {
            ColumnEstimate before = input.columns().getOrDefault(id, sofar);
            ColumnEstimate other = requireNonNull(outcome.columns().get(id));
            return before
                .restricted(Math.min(1, (sofar.domain() + other.domain()) / before.domain()))
                .withRange(Math.min(sofar.min(), other.min()), Math.max(sofar.max(), other.max()));
          });
    }
    return new Outcome(1 - fails, narrowed);
  }

  private static Outcome equal(Estimate input, Expr left, Expr right) {
    if (Exprs.readsNoColumn(right)) {
      return oneOf(input, left, 1);
    }
    return Outcome.of(1 / Math.max(input.of(left).domain(), input.of(right).domain()));
  }

  private static Outcome oneOf(Estimate input, Expr tested, int values) {
    ColumnEstimate column = input.of(tested);
    // A function often has far fewer results than arguments.
    double domain =
        tested instanceof Column
            ? column.domain()
            : Math.min(column.domain(), ColumnEstimate.DEFAULT_DISTINCT);
    double kept = Math.min(1, values / domain);
    return Outcome.of(kept * (1 - column.nullFraction()), tested, column.restricted(kept));
  }

  /** Takes a column's values to be evenly spaced between its bounds. */
  private static Outcome range(Estimate input, Comparison comparison, Expr tested, Expr limit) {
    if (!Exprs.readsNoColumn(limit)) {
      return Outcome.of(UNKNOWN_CONDITION);
    }
    ColumnEstimate column = input.of(tested);
    double bound = input.of(limit).min();
    if (!column.hasRange() || !Double.isFinite(bound)) {
      return Outcome.of(UNKNOWN_RANGE, tested, column.restricted(UNKNOWN_RANGE));
    }
    double span = column.max() - column.min();
    double step = span == 0 ? 1 : span / Math.max(1, column.domain() - 1);
    double open = comparison == Comparison.LT || comparison == Comparison.GT ? step : 0;
    boolean upper = comparison == Comparison.LT || comparison == Comparison.LE;
    double low = upper ? column.min() : Math.max(column.min(), bound + open);
    double high = upper ? Math.min(column.max(), bound - open) : column.max();
    double least =
        column.source() == null
            ? MIN_INFERRED_RANGE
            : Math.min(1 / column.domain(), MIN_INFERRED_RANGE);
    double kept = Math.clamp((high - low + step) / (span + step), least, 1);
    return Outcome.of(
        kept * (1 - column.nullFraction()),
        tested,
        column.restricted(kept).withRange(low, Math.max(low, high)));
  }
}
