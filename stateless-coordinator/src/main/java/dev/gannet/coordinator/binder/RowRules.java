package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a table's definition says about each of its rows, as expressions. */
final class RowRules {
  /**
   * A row's entry in a unique index.
   *
   * @param values without padding, as they are grouped
   * @param inIndex whether the index's predicate holds; it is never NULL
   */
  record Key(Index index, List<Scalar> values, Scalar inIndex) {
    /** Whether the row can conflict with another; it is never NULL. */
    Scalar isCovered() {
      List<Scalar> conditions = new ArrayList<>(List.of(inIndex));
      if (!index.nullsNotDistinct()) {
        values.forEach(value -> conditions.add(Scalars.not(Scalars.test(Form.IS_NULL, value))));
      }
      return Scalars.and(conditions);
    }

    Scalar conflictsWith(Key other) {
      List<Scalar> conditions = new ArrayList<>(List.of(inIndex, other.inIndex));
      Operator equality = index.nullsNotDistinct() ? Form.NOT_DISTINCT : Comparison.EQ;
      for (int i = 0; i < values.size(); i++) {
        conditions.add(
            Scalars.test(
                equality,
                Scalars.comparable(values.get(i)),
                Scalars.comparable(other.values.get(i))));
      }
      return Scalars.and(conditions);
    }
  }

  private final Scope scope;
  private final Table table;
  private final StoredExpressions stored;

  RowRules(Scope scope, Table table) {
    this.scope = scope;
    this.table = table;
    stored = new StoredExpressions(scope, table);
  }

  static boolean isGenerated(Table table, StoredColumn column) {
    return table.defaultOf(column).filter(ColumnDefault::isGenerated).isPresent();
  }

  static Scalar integer(long value) {
    return new Scalar.Constant(value, SqlType.INT4);
  }

  /** A value where a condition is true, and otherwise NULL. */
  static Scalar when(Scalar condition, Scalar value) {
    return condition.equals(Scalar.TRUE)
        ? value
        : Scalars.when(condition, value, Scalars.nullOf(value.type()));
  }

  /** A CASE of pairs of a condition and a result, which is NULL if none is true. */
  static Scalar choice(List<Scalar> pairs, SqlType type) {
    Scalar otherwise = Scalars.nullOf(type);
    return pairs.isEmpty()
        ? otherwise
        : new Scalar.Apply(
            Form.CASE, Stream.concat(pairs.stream(), Stream.of(otherwise)).toList(), type);
  }

  /** A generated column's is NULL here, since {@link #complete} computes it. */
  Scalar defaultOf(StoredColumn column) {
    Scalar none = Scalars.nullOf(column.type());
    return isGenerated(table, column) ? none : stored.value(column, _ -> none);
  }

  /**
   * Computes a new row.
   *
   * @param values of the columns that are not generated
   * @param exists false where there is no new row, so that nothing is generated
   */
  TableRow complete(RowStack rows, Function<StoredColumn, Scalar> values, Scalar exists) {
    Predicate<StoredColumn> generated = column -> isGenerated(table, column);
    TableRow row =
        new TableRow(
            table,
            rows.compute(table.columns().stream().filter(generated.negate()).toList(), values));
    row.variables()
        .putAll(
            rows.compute(
                table.columns().stream().filter(generated).toList(),
                column -> when(exists, stored.value(column, row::get))));
    return row;
  }

  /** In the order in which PostgreSQL tests them. */
  List<Constraint> checks() {
    return table.constraints(Constraint.Type.CHECK).stream()
        .sorted(Comparator.comparing(Constraint::name))
        .toList();
  }

  Scalar fails(Constraint check, TableRow row) {
    return Scalars.not(condition(requireNonNull(check.condition()), row));
  }

  /** The index of the first of the {@link #checks} that a row fails, or NULL. */
  Scalar failedCheck(TableRow row) {
    List<Scalar> pairs = new ArrayList<>();
    for (Constraint check : checks()) {
      pairs.addAll(List.of(fails(check, row), integer(pairs.size() / 2)));
    }
    return choice(pairs, SqlType.INT4);
  }

  /** Whether a row keeps to NOT NULL and to every check. */
  Scalar isValid(TableRow row) {
    List<Scalar> conditions = new ArrayList<>();
    table.columns().stream()
        .filter(StoredColumn::notNull)
        .forEach(
            column ->
                conditions.add(Scalars.not(Scalars.test(Form.IS_NULL, row.get(column.id())))));
    conditions.add(Scalars.test(Form.IS_NULL, failedCheck(row)));
    return Scalars.and(conditions);
  }

  Scalar condition(StoredSql sql, TableRow row) {
    return scope.coercion().condition("CHECK", stored.bind(sql, row::get));
  }

  Scalar value(Index.Key key, TableRow row) {
    return key.expression() == null
        ? row.get(key.column())
        : scope.coercion().typed(stored.bind(key.expression(), row::get));
  }

  Key key(Index index, TableRow row) {
    Scalar inIndex =
        index.predicate() == null
            ? Scalar.TRUE
            : Scalars.test(Form.COALESCE, condition(index.predicate(), row), Scalars.FALSE);
    List<Scalar> values = new ArrayList<>();
    for (Index.Key key : index.keys()) {
      // The predicate may be what keeps an expression from failing.
      values.add(
          Scalars.unpadded(
              key.expression() == null ? value(key, row) : when(inIndex, value(key, row))));
    }
    return new Key(index, values, inIndex);
  }

  /** Whether assigning to some columns, given by id, may change a row's entry in an index. */
  boolean dependsOn(Index index, Set<Integer> assigned) {
    Stream<Integer> inExpressions =
        Stream.concat(
                index.keys().stream().map(Index.Key::expression),
                Stream.ofNullable(index.predicate()))
            .filter(Objects::nonNull)
            .flatMap(sql -> sql.columnsOf(table.oid()).stream());
    return Stream.concat(index.keyColumns().stream(), inExpressions)
        .anyMatch(
            id ->
                assigned.contains(id)
                    || table.column(id).filter(column -> isGenerated(table, column)).isPresent());
  }
}
