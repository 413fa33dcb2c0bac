package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Binds the rows of an INSERT to the columns of its table. */
final class InsertBinder {
  /**
   * The rows to insert.
   *
   * @param given by column id, over the relation; other columns get their defaults
   * @param isSpelledOut whether they are those of VALUES, and so few
   */
  record Rows(Relation relation, Map<Integer, Scalar> given, boolean isSpelledOut) {
    boolean isOneRow() {
      return relation.equals(Relations.ONE_ROW);
    }
  }

  private final Scope scope;
  private final ChangeTarget target;
  private final Table table;
  private final Change.Add syntax;
  private final List<StoredColumn> listed;
  private final RowRules rules;

  InsertBinder(Scope scope, ChangeTarget target, Change.Add syntax) {
    this.scope = scope;
    this.target = target;
    table = target.table();
    this.syntax = syntax;
    listed = target.listed(syntax.columns());
    rules = new RowRules(scope, table);
  }

  Rows rows() {
    Query source = syntax.source();
    if (source == null
        || (source.isBare()
            && source.body() instanceof QueryBody.ValuesList values
            && values.rows().size() == 1)) {
      Map<Integer, Scalar> given = onlyRow(Clause.INSERTED_ROW);
      Relation relation =
          SelectBinder.beforeSelectList(Relations.ONE_ROW, scope.level(), UnaryOperator.identity());
      return new Rows(relation, given, relation.equals(Relations.ONE_ROW));
    } else if (source.isBare() && source.body() instanceof QueryBody.ValuesList values) {
      return values(values);
    }
    Output query = new QueryBinder(scope).untyped(source);
    List<Operand> operands = query.columns().stream().map(Output.Item::operand).toList();
    checkCount(operands.stream().map(Operand::source).toList());
    return new Rows(
        query.relation(),
        byColumn(
            IntStream.range(0, operands.size())
                .mapToObj(i -> assigned(operands.get(i), stored(i)))
                .toList()),
        false);
  }

  /** The values of DEFAULT VALUES, or of a VALUES with one row. */
  Map<Integer, Scalar> onlyRow(Clause clause) {
    if (syntax.source() == null) {
      return Map.of();
    }
    List<Expression> row = ((QueryBody.ValuesList) syntax.source().body()).rows().getFirst();
    checkCount(row);
    return byColumn(row(scope.in(clause), row));
  }

  static List<StoredColumn> targets(SchemaObject table, List<Name> names) {
    List<StoredColumn> targets = new ArrayList<>();
    for (Name name : names) {
      StoredColumn column = column(table, name);
      if (targets.contains(column)) {
        throw SqlError.of(
                SqlState.DUPLICATE_COLUMN, "column \"%s\" specified more than once", name.text())
            .at(name.position());
      }
      targets.add(column);
    }
    return names.isEmpty() ? table.columns() : targets;
  }

  static StoredColumn column(SchemaObject table, Name name) {
    return table.columns().stream()
        .filter(candidate -> candidate.name().equals(name.text()))
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"%s\" of relation \"%s\" does not exist",
                        name.text(),
                        table.name())
                    .at(name.position()));
  }

  /** The error for giving a value to a column that is GENERATED ALWAYS, if it is. */
  static Optional<SqlError> alwaysGenerated(Table table, StoredColumn column, String message) {
    return table
        .defaultOf(column)
        .filter(value -> value.isGenerated() || value.kind() == ColumnDefault.Kind.IDENTITY_ALWAYS)
        .map(
            value ->
                SqlError.of(SqlState.GENERATED_ALWAYS, "%s", message)
                    .detail(
                        "Column \"%s\" is %s.",
                        column.name(),
                        value.isGenerated()
                            ? "a generated column"
                            : "an identity column defined as GENERATED ALWAYS"));
  }

  private StoredColumn stored(int index) {
    return target.stored(listed.get(index));
  }

  private void checkCount(List<Expression> row) {
    if (row.size() > listed.size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns")
          .at(row.get(listed.size()).start());
    } else if (row.size() < syntax.columns().size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions")
          .at(syntax.columns().get(row.size()).position());
    }
  }

  /** Unlike those of a query's VALUES, these are each converted straight to their column's type. */
  private Rows values(QueryBody.ValuesList values) {
    QueryBinder.checkRowLengths(values);
    checkCount(values.rows().getFirst());
    List<Variable> variables =
        IntStream.range(0, values.rows().getFirst().size())
            .mapToObj(this::stored)
            .map(column -> scope.pass().variable(column.name(), column.type()))
            .toList();
    Scope inValues = scope.in(Clause.VALUES);
    return new Rows(
        new Relation.Values(
            values.rows().stream().map(row -> row(inValues, row)).toList(), variables),
        byColumn(variables),
        true);
  }

  private List<Scalar> row(Scope place, List<Expression> row) {
    List<Scalar> values = new ArrayList<>(row.size());
    for (Expression expression : row) {
      StoredColumn column = stored(values.size());
      values.add(
          expression instanceof Expression.DefaultMarker
              ? rules.defaultOf(column)
              : assigned(place.bind(expression), column));
    }
    return values;
  }

  private Scalar assigned(Operand value, StoredColumn column) {
    Scalar assigned = scope.coercion().assign(value, column.name(), column.type(), "expression");
    if (table.defaultOf(column).isEmpty()) {
      return assigned;
    }
    boolean isIdentity = table.defaultOf(column).orElseThrow().isIdentity();
    if (isIdentity && syntax.overriding() != Change.Overriding.NONE) {
      return syntax.overriding() == Change.Overriding.USER ? rules.defaultOf(column) : assigned;
    }
    Optional<SqlError> error =
        alwaysGenerated(
            table,
            column,
            "cannot insert a non-DEFAULT value into column \"" + column.name() + "\"");
    if (error.isPresent()) {
      throw isIdentity ? error.get().hint("Use OVERRIDING SYSTEM VALUE to override.") : error.get();
    }
    return assigned;
  }

  private Map<Integer, Scalar> byColumn(List<? extends Scalar> values) {
    Map<Integer, Scalar> given = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      if (given.put(stored(i).id(), values.get(i)) != null) {
        throw AssignmentBinder.assignedTwice(stored(i));
      }
    }
    return given;
  }
}
