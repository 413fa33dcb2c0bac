package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Relation.Ordering;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.set.SetFunctions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The clauses that compare a SELECT's finished rows: DISTINCT, ORDER BY, and FETCH with ties. */
final class SortClauses {
  private static final Scalar ZERO = new Scalar.Constant(0L, SqlType.INT8);
  private static final Scalar ONE = new Scalar.Constant(1L, SqlType.INT8);

  private final Scope scope;
  private final boolean distinct;

  /** By the indexes of their entries among the targets. */
  private final SequencedMap<Integer, SortKey> keys = new LinkedHashMap<>();

  private final Set<Integer> distinctOn = new LinkedHashSet<>();

  /** Adds to the targets the keys that they lack. */
  SortClauses(Scope scope, Query query, QueryBody.Select select, Targets targets) {
    this.scope = scope;
    distinct = select.distinct() && select.distinctOn().isEmpty();
    for (Query.SortItem item : query.orderBy()) {
      int entry = targets.sortKey(item.expression());
      SelectBinder.checkWidth(targets.entries().size());
      if (distinct && entry >= targets.visible()) {
        throw invalid(
            "for SELECT DISTINCT, ORDER BY expressions must appear in select list",
            item.expression());
      }
      keys.putIfAbsent(entry, new SortKey(entry, item.descending(), item.nullsFirst()));
    }
    select.distinctOn().forEach(key -> distinctOn.add(targets.sortKey(key)));
    if (!keys.keySet().stream().limit(distinctOn.size()).allMatch(distinctOn::contains)) {
      throw invalid(
          "SELECT DISTINCT ON expressions must match initial ORDER BY expressions",
          select.distinctOn().getFirst());
    }
  }

  private static SqlError invalid(String message, Expression key) {
    return SqlError.of(SqlState.INVALID_COLUMN_REFERENCE, "%s", message).at(key.start());
  }

  /** Whether an entry is a key of ORDER BY. */
  boolean uses(int entry) {
    return keys.containsKey(entry);
  }

  /** The rows that DISTINCT or DISTINCT ON leaves, or all of them without either. */
  Output distinct(Output rows) {
    if (distinctOn.isEmpty()) {
      return distinct ? Grouping.distinct(scope.pass(), rows) : rows;
    }
    List<Scalar> partition = distinctOn.stream().<Scalar>map(rows.variables()::get).toList();
    WindowGroup window = window(rows, partition, keys.values().stream().skip(distinctOn.size()));
    Variable number =
        window.add(WindowFunction.ROW_NUMBER.withoutArguments(SqlType.INT8), scope.pass());
    return filtered(rows, window, Scalars.test(Comparison.EQ, number, ONE));
  }

  /**
   * The rows that OFFSET skips, those that FETCH counts, and those that tie with the last of them.
   * The counts are bound anew for each use.
   */
  Output throughTies(Output rows, Supplier<Scalar> offset, Supplier<Scalar> count) {
    WindowGroup window = window(rows, List.of(), keys.values().stream());
    Variable rank = window.add(WindowFunction.RANK.withoutArguments(SqlType.INT8), scope.pass());
    Scalar skipped = bigint(Form.COALESCE, bigint(SetFunctions.CHECK_OFFSET, offset.get()), ZERO);
    Scalar afterOffset = bigint(Signature.of("-", TypeKind.INT8, TypeKind.INT8), rank, skipped);
    Scalar within =
        Scalars.test(
            Form.AND,
            Scalars.test(Comparison.GT, bigint(SetFunctions.CHECK_LIMIT, count.get()), ZERO),
            Scalars.test(Comparison.LE, afterOffset, count.get()));
    return filtered(rows, window, Scalars.test(Form.COALESCE, within, Scalar.TRUE));
  }

  private WindowGroup window(Output rows, List<Scalar> partition, Stream<SortKey> order) {
    List<Variable> variables = rows.variables();
    return new WindowGroup(
        scope.level().equivalence(),
        partition,
        order
            .map(
                key ->
                    new WindowGroup.Key(
                        variables.get(key.column()), key.descending(), key.nullsFirst()))
            .toList());
  }

  private static Output filtered(Output rows, WindowGroup window, Scalar condition) {
    return rows.with(
        new Relation.Filter(window.over(rows.relation(), UnaryOperator.identity()), condition));
  }

  private static Scalar bigint(Operator operator, Scalar... arguments) {
    return new Scalar.Apply(operator, List.of(arguments), SqlType.INT8);
  }

  /** Sorts by columns, with a further one for each key that holds padding. */
  Relation sorted(Output output) {
    List<Variable> variables = output.variables();
    Relation rows = output.relation();
    List<Ordering> orderings = new ArrayList<>();
    for (SortKey sortKey : keys.values()) {
      Variable key = variables.get(sortKey.column());
      if (key.type().holdsPadding()) {
        Variable text = scope.pass().variable(key.name(), SqlType.TEXT);
        rows = Relations.extend(rows, text, Scalars.unpadded(key));
        key = text;
      }
      orderings.add(new Ordering(key, sortKey.descending(), sortKey.nullsFirst()));
    }
    return orderings.isEmpty() ? rows : new Relation.Sort(rows, orderings);
  }
}
