package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds a change as a write of the statement, and gives the query of its RETURNING. */
final class ChangeBinder {
  private final Scope scope;
  private final Table table;
  private final String label;

  ChangeBinder(Scope scope, Change change) {
    this.scope = scope;
    Change.Subject subject = change.subject();
    table = changeable(scope.namespace().relation(subject.table()), subject.table().position());
    label = subject.alias() == null ? subject.table().name() : subject.alias().text();
  }

  private static Table changeable(SchemaObject relation, int position) {
    return switch (relation) {
      case Table table when table.query() != null ->
          throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE, "cannot change materialized view \"%s\"", table.name());
      case Table table -> table;
      case View _ -> throw SqlError.unsupported("changing the rows of a view").at(position);
    };
  }

  Output bind(Change change) {
    return switch (change) {
      case Change.Insert insert -> insert(insert);
      case Change.Update update ->
          changeMatching(update.set(), update.from(), update.where(), update.returning());
      case Change.Delete delete ->
          changeMatching(null, delete.using(), delete.where(), delete.returning());
      case Change.Merge merge -> new MergeBinder(scope, table, label).bind(merge);
    };
  }

  private Output insert(Change.Insert insert) {
    InsertBinder.Rows source = new InsertBinder(scope, table, insert.rows()).rows();
    RowStack rows = new RowStack(scope.pass(), source.relation());
    Function<TableRow, List<Range>> ranges = row -> List.of(row.named(label));
    if (insert.onConflict() != null) {
      return new ConflictBinder(scope, table, label, rows)
          .bind(insert.onConflict(), source)
          .finish(
              "Insert",
              table.uniqueIndexes().isEmpty() ? BoundWrite.Access.APPEND : BoundWrite.Access.UPSERT,
              insert.returning(),
              ranges);
    }
    return new WriteBinder(scope, table, rows)
        .arm(new WriteBinder.Arm(WriteRules.Action.INSERT, source.given()))
        .finish(
            "Insert",
            source.isSpelledOut() ? BoundWrite.Access.SMALL_APPEND : BoundWrite.Access.APPEND,
            insert.returning(),
            ranges);
  }

  /** An UPDATE, or without assignments a DELETE. */
  private Output changeMatching(
      Change.@Nullable Alter set,
      List<FromItem> from,
      @Nullable Expression where,
      Change.@Nullable Returning returning) {
    TableRow.Reading old = TableRow.read(scope.pass(), table, table.oid(), label);
    Range target = old.row().named(label);
    scope.level().ranges().add(target);
    FromBinder.Sources others = new FromBinder(scope).list(from);
    Scope inRows = scope.seeing(FromBinder.combine(List.of(target), others.ranges()));
    RowStack rows =
        new RowStack(
            scope.pass(),
            from.isEmpty()
                ? old.relation()
                : new Relation.Join(
                    Relation.Join.Kind.INNER, old.relation(), others.relation(), Scalar.TRUE));
    if (where != null) {
      rows.filter(new ExpressionBinder(inRows.in(Clause.WHERE)).condition("WHERE", where));
    }
    WriteBinder.Arm arm =
        set == null
            ? WriteBinder.Arm.of(WriteRules.Action.DELETE)
            : new AssignmentBinder(inRows, table, rows, Scalar.TRUE).bind(set);
    return new WriteBinder(scope, table, rows)
        .arm(arm)
        .changing(
            old, from.isEmpty() ? WriteRules.Addressing.DISTINCT : WriteRules.Addressing.FIRST_WINS)
        .finish(
            set == null ? "Delete" : "Update",
            BoundWrite.Access.UPDATE,
            returning,
            row -> FromBinder.combine(List.of(row.named(label)), others.ranges()));
  }
}
