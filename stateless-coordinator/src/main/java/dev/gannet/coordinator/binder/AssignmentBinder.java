package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Binds the SET of an UPDATE, a MERGE or an ON CONFLICT. */
final class AssignmentBinder {
  private final Scope scope;
  private final ChangeTarget target;
  private final Table table;
  private final RowStack rows;
  private final Scalar applies;
  private final Map<Integer, Scalar> given = new HashMap<>();

  /** The assignments are for those of the rows on which a condition is true. */
  AssignmentBinder(Scope scope, ChangeTarget target, RowStack rows, Scalar applies) {
    this.scope = scope.in(Clause.UPDATE);
    this.target = target;
    table = target.table();
    this.rows = rows;
    this.applies = applies;
  }

  WriteBinder.Arm bind(Change.Alter set) {
    for (Change.Assignment assignment : set.assignments()) {
      List<StoredColumn> columns = assignment.columns().stream().map(target::column).toList();
      Expression value = assignment.value();
      if (assignment.isPartial()) {
        throw SqlError.of(
                SqlState.DATATYPE_MISMATCH,
                "cannot assign to a field of column \"%s\" because its type %s is not a composite"
                    + " type",
                columns.getFirst().name(),
                columns.getFirst().type().kind().displayName())
            .at(assignment.columns().getFirst().position());
      } else if (!assignment.isList()) {
        assign(columns.getFirst(), value);
      } else if (value instanceof Expression.Row row) {
        assignRow(columns, row);
      } else if (value instanceof Expression.ScalarQuery query) {
        assignQuery(columns, query);
      } else {
        throw SqlError.of(
                SqlState.FEATURE_NOT_SUPPORTED,
                "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression")
            .at(value.start());
      }
    }
    return new WriteBinder.Arm(WriteRules.Action.UPDATE, given);
  }

  private void assignRow(List<StoredColumn> columns, Expression.Row row) {
    List<Consumer<StoredColumn>> fields = new ArrayList<>();
    for (Expression field : row.fields()) {
      if (field instanceof Expression.Star star) {
        new ColumnLookup(scope)
            .expand(star)
            .forEach(
                found -> fields.add(column -> assign(column, new Operand(found.value(), star))));
      } else {
        fields.add(column -> assign(column, field));
      }
    }
    requireCount(columns, fields.size(), row);
    for (int i = 0; i < columns.size(); i++) {
      fields.get(i).accept(columns.get(i));
    }
  }

  /**
   * The columns must come from one row, so the query is joined. A second copy of it, as a scalar
   * subquery, raises the error if it has several.
   */
  private void assignQuery(List<StoredColumn> columns, Expression.ScalarQuery syntax) {
    Output query = new QueryBinder(scope).query(syntax.query().query());
    requireCount(columns, query.columns().size(), syntax);
    if (columns.size() == 1) {
      assign(columns.getFirst(), new Operand(new Scalar.Subquery(query.relation()), syntax));
      return;
    }
    Relation copy =
        scope.pass().expand(() -> new QueryBinder(scope).query(syntax.query().query())).relation();
    Scalar found =
        new Scalar.Subquery(new RowStack(scope.pass(), copy).select(List.of(Scalar.TRUE)));
    Variable hasRow = rows.compute("?column?", RowRules.when(applies, found));
    rows.leftJoin(query.relation(), hasRow);
    for (int i = 0; i < columns.size(); i++) {
      assign(columns.get(i), new Operand(query.columns().get(i).variable(), syntax));
    }
  }

  private static void requireCount(List<StoredColumn> columns, int values, Expression source) {
    if (columns.size() != values) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "number of columns does not match number of values")
          .at(source.start());
    }
  }

  private void assign(StoredColumn column, Expression value) {
    if (value instanceof Expression.DefaultMarker) {
      put(column, new RowRules(scope, table).defaultOf(column));
    } else {
      assign(column, scope.bind(value));
    }
  }

  private void assign(StoredColumn column, Operand value) {
    put(column, scope.coercion().assign(value, column.name(), column.type(), "expression"));
    Optional<SqlError> error =
        InsertBinder.alwaysGenerated(
            table, column, "column \"" + column.name() + "\" can only be updated to DEFAULT");
    if (error.isPresent()) {
      throw error.get();
    }
  }

  private void put(StoredColumn column, Scalar value) {
    if (given.put(column.id(), value) != null) {
      throw assignedTwice(column);
    }
  }

  static SqlError assignedTwice(StoredColumn column) {
    return SqlError.of(
        SqlState.SYNTAX_ERROR, "multiple assignments to same column \"%s\"", column.name());
  }
}
