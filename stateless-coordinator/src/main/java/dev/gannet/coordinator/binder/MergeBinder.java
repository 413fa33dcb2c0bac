package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Binds a MERGE as a join whose rows each choose the first WHEN that applies. */
final class MergeBinder {
  static final String COMMAND = "Merge";

  private final Scope scope;
  private final ChangeTarget target;
  private final TableRow.Reading old;
  private final RowStack seen;
  private final Range range;

  MergeBinder(Scope scope, ChangeTarget target) {
    this.scope = scope;
    this.target = target;
    old = target.read();
    seen = new RowStack(scope.pass(), old.relation());
    range = target.restrict(seen, old.row());
  }

  Output bind(Change.Merge merge) {
    requireReachable(merge.whens());
    scope.level().ranges().add(range);
    FromBinder.Sources source = new FromBinder(scope).item(merge.source());
    Scalar on =
        new ExpressionBinder(seeing(Change.Match.BOTH, source).in(Clause.JOIN))
            .condition("JOIN/ON", merge.on());
    RowStack marked = new RowStack(scope.pass(), source.relation());
    boolean keepsTarget = acts(merge, Change.Match.TARGET_ONLY);
    Scalar hasSource =
        keepsTarget
            ? Scalars.not(Scalars.test(Form.IS_NULL, marked.compute("source", Scalar.TRUE)))
            : Scalar.TRUE;
    Relation.Join.Kind kind =
        acts(merge, Change.Match.SOURCE_ONLY)
            ? keepsTarget ? Relation.Join.Kind.FULL : Relation.Join.Kind.LEFT
            : keepsTarget ? Relation.Join.Kind.RIGHT : Relation.Join.Kind.INNER;
    RowStack rows =
        new RowStack(scope.pass(), new Relation.Join(kind, marked.relation(), seen.relation(), on));
    Variable choice = rows.compute("action", choice(merge, source, hasSource));
    rows.filter(Scalars.not(Scalars.test(Form.IS_NULL, choice)));

    WriteBinder write =
        new WriteBinder(scope, target, rows)
            .chosenBy(choice)
            .changing(old, WriteRules.Addressing.MERGE);
    for (int i = 0; i < merge.whens().size(); i++) {
      Change.When when = merge.whens().get(i);
      Scope place = seeing(when.match(), source);
      write.arm(
          switch (when.step()) {
            case Change.Add add ->
                new WriteBinder.Arm(
                    WriteRules.Action.INSERT,
                    new InsertBinder(place, target, add).onlyRow(Clause.VALUES));
            case Change.Alter set ->
                new AssignmentBinder(place, target, rows, WriteBinder.isChosen(choice, i))
                    .bind(set);
            case Change.Remove _ -> WriteBinder.Arm.of(WriteRules.Action.DELETE);
            case Change.Nothing _ -> WriteBinder.Arm.of(WriteRules.Action.SKIP);
          });
    }
    boolean onlyInserts = !keepsTarget && !acts(merge, Change.Match.BOTH);
    if (onlyInserts) {
      write.changing(old, WriteRules.Addressing.DISTINCT);
    }
    return write.finish(
        COMMAND,
        BoundWrite.Access.UPDATE,
        merge.returning(),
        row -> FromBinder.combine(source.ranges(), List.of(row)));
  }

  /** The index of a row's WHEN, or NULL if nothing is to be done. */
  private Scalar choice(Change.Merge merge, FromBinder.Sources source, Scalar hasSource) {
    List<Scalar> pairs = new ArrayList<>();
    for (Change.When when : merge.whens()) {
      Scalar applies =
          switch (when.match()) {
            case BOTH -> Scalars.and(List.of(old.isPresent(), hasSource));
            case SOURCE_ONLY -> Scalars.not(old.isPresent());
            case TARGET_ONLY -> Scalars.not(hasSource);
          };
      if (when.condition() != null) {
        Scope place = seeing(when.match(), source).in(Clause.MERGE_WHEN);
        applies =
            RowRules.when(applies, new ExpressionBinder(place).condition("WHEN", when.condition()));
      }
      Scalar index =
          when.step() instanceof Change.Nothing
              ? Scalars.nullOf(SqlType.INT4)
              : RowRules.integer(pairs.size() / 2);
      pairs.addAll(List.of(applies, index));
    }
    return RowRules.choice(pairs, SqlType.INT4);
  }

  private Scope seeing(Change.Match match, FromBinder.Sources source) {
    return scope.seeing(
        switch (match) {
          case BOTH -> FromBinder.combine(source.ranges(), List.of(range));
          case SOURCE_ONLY -> source.ranges();
          case TARGET_ONLY -> List.of(range);
        });
  }

  private static boolean acts(Change.Merge merge, Change.Match match) {
    return merge.whens().stream()
        .anyMatch(when -> when.match() == match && !(when.step() instanceof Change.Nothing));
  }

  private static void requireReachable(List<Change.When> whens) {
    Set<Change.Match> settled = EnumSet.noneOf(Change.Match.class);
    for (Change.When when : whens) {
      if (settled.contains(when.match())) {
        throw SqlError.of(
            SqlState.SYNTAX_ERROR,
            "unreachable WHEN clause specified after unconditional WHEN clause");
      } else if (when.condition() == null) {
        settled.add(when.match());
      }
    }
  }
}
