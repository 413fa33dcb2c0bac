package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.core.plan.WriteRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a change as a write of the statement, and gives the query of its RETURNING. */
final class ChangeBinder {
  private final Scope scope;
  private final ChangeTarget target;

  ChangeBinder(Scope scope, Change change) {
    this.scope = scope;
    target = ChangeTarget.of(scope, change);
  }

  Output bind(Change change) {
    return switch (change) {
      case Change.Insert insert -> insert(insert);
      case Change.Update update ->
          changeMatching(update.set(), update.from(), update.where(), update.returning());
      case Change.Delete delete ->
          changeMatching(null, delete.using(), delete.where(), delete.returning());
      case Change.Merge merge -> new MergeBinder(scope, target).bind(merge);
    };
  }

  private Output insert(Change.Insert insert) {
    InsertBinder.Rows source = new InsertBinder(scope, target, insert.rows()).rows();
    RowStack rows = new RowStack(scope.pass(), source.relation());

    if (insert.onConflict() != null) {
      return new ConflictBinder(scope, target, rows)
          .bind(insert.onConflict(), source)
          .finish(
              "Insert",
              target.table().uniqueIndexes().isEmpty()
                  ? BoundWrite.Access.APPEND
                  : BoundWrite.Access.UPSERT,
              insert.returning(),
              List::of);
    }
    return new WriteBinder(scope, target, rows)
        .arm(new WriteBinder.Arm(WriteRules.Action.INSERT, source.given()))
        .finish(
            "Insert",
            source.isSpelledOut() ? BoundWrite.Access.SMALL_APPEND : BoundWrite.Access.APPEND,
            insert.returning(),
            List::of);
  }

  /** An UPDATE, or without assignments a DELETE. */
  private Output changeMatching(
      Change.@Nullable Alter set,
      List<FromItem> from,
      @Nullable Expression where,
      Change.@Nullable Returning returning) {
    TableRow.Reading old = target.read();
    RowStack seen = new RowStack(scope.pass(), old.relation());
    Range range = target.restrict(seen, old.row());
    scope.level().ranges().add(range);
    FromBinder.Sources others = new FromBinder(scope).list(from);
    Scope inRows = scope.seeing(FromBinder.combine(List.of(range), others.ranges()));
    RowStack rows =
        new RowStack(
            scope.pass(),
            from.isEmpty()
                ? seen.relation()
                : new Relation.Join(
                    Relation.Join.Kind.INNER, seen.relation(), others.relation(), Scalar.TRUE));
    if (where != null) {
      rows.filter(new ExpressionBinder(inRows.in(Clause.WHERE)).condition("WHERE", where));
    }
    WriteBinder.Arm arm =
        set == null
            ? WriteBinder.Arm.of(WriteRules.Action.DELETE)
            : new AssignmentBinder(inRows, target, rows, Scalar.TRUE).bind(set);
    return new WriteBinder(scope, target, rows)
        .arm(arm)
        .changing(
            old, from.isEmpty() ? WriteRules.Addressing.DISTINCT : WriteRules.Addressing.FIRST_WINS)
        .finish(
            set == null ? "Delete" : "Update",
            BoundWrite.Access.UPDATE,
            returning,
            row -> FromBinder.combine(List.of(row), others.ranges()));
  }
}
