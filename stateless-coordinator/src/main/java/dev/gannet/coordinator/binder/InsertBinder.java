package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Binds the rows of an INSERT to the columns of its table. */
final class InsertBinder {
  private final Scope scope;
  private final Table table;

  InsertBinder(Scope scope, Table table) {
    this.scope = scope;
    this.table = table;
  }

  static Table target(Namespace namespace, QualifiedName name) {
    return switch (namespace.relation(name)) {
      case Table table -> table;
      case View _ -> throw SqlError.unsupported("INSERT into a view").at(name.position());
    };
  }

  Output insert(Statement.Insert insert) {
    List<StoredColumn> targets = targets(table, insert.columns());
    Query source = insert.source();
    Map<StoredColumn, Scalar> given = new HashMap<>();
    Relation rows;
    if (source == null) {
      rows = Relations.ONE_ROW;
    } else if (source.isBare() && source.body() instanceof QueryBody.ValuesList values) {
      QueryBinder.checkRowLengths(values);
      checkCount(insert.columns(), targets, values.rows().getFirst());
      rows = values(values.rows(), targets, given);
    } else {
      Output query = new QueryBinder(scope).untyped(source);
      List<Operand> operands = query.columns().stream().map(Output.Item::operand).toList();
      checkCount(insert.columns(), targets, operands.stream().map(Operand::source).toList());
      for (int i = 0; i < operands.size(); i++) {
        given.put(targets.get(i), assigned(operands.get(i), targets.get(i)));
      }
      rows = query.relation();
    }
    return project(rows, table.columns(), given);
  }

  Output defaults(List<StoredColumn> columns) {
    return project(Relations.ONE_ROW, columns, Map.of());
  }

  static List<StoredColumn> targets(SchemaObject table, List<Name> names) {
    List<StoredColumn> targets = new ArrayList<>();
    for (Name name : names) {
      StoredColumn column =
          table.columns().stream()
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
      if (targets.contains(column)) {
        throw SqlError.of(
                SqlState.DUPLICATE_COLUMN, "column \"%s\" specified more than once", name.text())
            .at(name.position());
      }
      targets.add(column);
    }
    return names.isEmpty() ? table.columns() : targets;
  }

  private static void checkCount(
      List<Name> names, List<StoredColumn> targets, List<Expression> row) {
    if (row.size() > targets.size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns")
          .at(row.get(targets.size()).start());
    } else if (row.size() < names.size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions")
          .at(names.get(row.size()).position());
    }
  }

  /** Unlike those of a query's VALUES, these are each converted straight to their column's type. */
  private Relation values(
      List<List<Expression>> rows, List<StoredColumn> targets, Map<StoredColumn, Scalar> given) {
    if (rows.size() == 1) {
      List<Scalar> row = row(scope.in(Clause.INSERTED_ROW), rows.getFirst(), targets);
      for (int i = 0; i < row.size(); i++) {
        given.put(targets.get(i), row.get(i));
      }
      return SelectBinder.beforeSelectList(
          Relations.ONE_ROW, scope.level(), UnaryOperator.identity());
    }
    List<Variable> variables = new ArrayList<>();
    for (StoredColumn column : targets.subList(0, rows.getFirst().size())) {
      variables.add(scope.pass().variable(column.name(), column.type()));
      given.put(column, variables.getLast());
    }
    Scope inValues = scope.in(Clause.VALUES);
    return new Relation.Values(
        rows.stream().map(row -> row(inValues, row, targets)).toList(), variables);
  }

  private List<Scalar> row(Scope place, List<Expression> row, List<StoredColumn> targets) {
    ExpressionBinder expressions = new ExpressionBinder(place);
    List<Scalar> values = new ArrayList<>(row.size());
    for (Expression expression : row) {
      StoredColumn column = targets.get(values.size());
      values.add(
          expression instanceof Expression.DefaultMarker
              ? defaultOf(column)
              : assigned(expressions.bind(expression), column));
    }
    return values;
  }

  private Scalar assigned(Operand value, StoredColumn column) {
    return scope.coercion().assign(value, column.name(), column.type(), "expression");
  }

  private Output project(
      Relation rows, List<StoredColumn> columns, Map<StoredColumn, Scalar> given) {
    Expression source = new Expression.DefaultMarker(SqlError.NO_POSITION);
    List<Output.Item> items = new ArrayList<>();
    List<Scalar> values = new ArrayList<>();
    for (StoredColumn column : columns) {
      Variable variable = scope.pass().variable(column.name(), column.type());
      items.add(new Output.Item(column.name(), variable, new Operand(variable, source), 0, 0));
      Scalar value = given.get(column);
      values.add(value == null ? defaultOf(column) : value);
    }
    Output output = new Output(rows, items);
    return output.with(Relations.project(rows, output.variables(), values));
  }

  private Scalar defaultOf(StoredColumn column) {
    return new StoredExpressions(scope, table).value(column, _ -> Scalars.nullOf(column.type()));
  }
}
