package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Ordering;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.set.SetFunctions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A LIMIT as a filter on row numbers, for one that applies to the rows of each outer value, or
 * whose counts come from subqueries.
 *
 * @param rows the limit's input with a number for each row
 */
record RankedLimit(Rel rows, Column number) {
  static RankedLimit of(Workspace workspace, Rel limited) {
    Rel input = withSortKeys(limited);
    List<Ordering> keys = sortKeys(input);
    List<SortKey> order =
        IntStream.range(0, keys.size())
            .mapToObj(i -> new SortKey(i, keys.get(i).descending(), keys.get(i).nullsFirst()))
            .toList();
    Column number = workspace.newColumn(SqlType.INT8);
    return new RankedLimit(
        new Rel.Window(
            input instanceof Rel.Sort sort ? sort.input() : input,
            keys.stream().<Expr>map(Ordering::column).toList(),
            new WindowSpec(
                List.of(),
                order,
                List.of(WindowFunction.ROW_NUMBER.withoutArguments(SqlType.INT8))),
            List.of(number)),
        number);
  }

  /** Whether a relation's rows come in the order of a sort. */
  static boolean isOrdered(Rel rel) {
    return rel instanceof Rel.Sort
        || ((rel instanceof Rel.Project || rel instanceof Rel.Filter || rel instanceof Rel.Limit)
            && isOrdered(rel.inputs().getFirst()));
  }

  /** The condition that the limit's rows pass. */
  Expr isTaken(Expr offset, Expr count) {
    Expr skipped =
        Simplifier.simplify(
            Exprs.coalesce(checked(SetFunctions.CHECK_OFFSET, offset), Exprs.bigint(0)));
    Expr taken = checked(SetFunctions.CHECK_LIMIT, count);
    boolean skips = !skipped.equals(Exprs.bigint(0));
    Expr afterOffset = skips ? Exprs.bigintOperator("-", number, skipped) : number;
    return Simplifier.simplifyCondition(
        Exprs.and(
            skips ? Exprs.compare(Comparison.GT, number, skipped) : Expr.Literal.TRUE,
            Exprs.or(
                List.of(Exprs.isNull(count), Exprs.compare(Comparison.LE, afterOffset, taken)))));
  }

  private static Expr checked(Signature check, Expr rows) {
    return new Expr.Apply(check, List.of(rows), SqlType.INT8);
  }

  /** The keys that a relation's rows are in the order of, as far as it gives them. */
  static List<Ordering> sortKeys(Rel rel) {
    if (rel instanceof Rel.Sort sort) {
      return sort.keys();
    }
    return isOrdered(rel) ? sortKeys(rel.inputs().getFirst()) : List.of();
  }

  /** The relation with the columns that order it, which its projections may have dropped. */
  static Rel withSortKeys(Rel rel) {
    if (rel instanceof Rel.Sort || !isOrdered(rel)) {
      return rel;
    }
    Rel widened = rel.mapInputs(RankedLimit::withSortKeys);
    if (!(widened instanceof Rel.Project project)) {
      return widened;
    }
    Set<Rel.Assignment> assignments = new LinkedHashSet<>(project.assignments());
    sortKeys(project).forEach(key -> assignments.add(Rel.Assignment.keep(key.column())));
    return new Rel.Project(project.input(), List.copyOf(assignments));
  }
}
