package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The end that all changes share. It takes input rows, each with the arm that applies to it, and
 * computes what the write node needs: the new row, its checks, and the values to return.
 */
final class WriteBinder {
  /**
   * One thing that may become of a row.
   *
   * @param given values by column id. Other columns get their default, or keep their old value.
   */
  record Arm(WriteRules.Action action, Map<Integer, Scalar> given) {
    static Arm of(WriteRules.Action action) {
      return new Arm(action, Map.of());
    }

    boolean addsRow() {
      return action == WriteRules.Action.INSERT || action == WriteRules.Action.UPDATE;
    }
  }

  private final Scope scope;
  private final ChangeTarget target;
  private final Table table;
  private final RowRules rules;
  private final RowStack rows;
  private final List<Arm> arms = new ArrayList<>();
  private @Nullable Variable choice;
  private TableRow.@Nullable Reading old;
  private WriteRules.Addressing addressing = WriteRules.Addressing.NONE;
  private List<RowRules.Key> arbiters = List.of();

  WriteBinder(Scope scope, ChangeTarget target, RowStack rows) {
    this.scope = scope;
    this.target = target;
    table = target.table();
    this.rows = rows;
    rules = new RowRules(scope, table);
  }

  WriteBinder arm(Arm arm) {
    arms.add(arm);
    return this;
  }

  /** Names the column that holds the index of each row's arm, if there are several. */
  WriteBinder chosenBy(Variable index) {
    choice = index;
    return this;
  }

  /** Names the old rows, which are NULL where an input row has none. */
  WriteBinder changing(TableRow.Reading reading, WriteRules.Addressing how) {
    old = reading;
    addressing = how;
    return this;
  }

  WriteBinder arbitratedBy(List<RowRules.Key> keys) {
    arbiters = keys;
    return this;
  }

  static Scalar isChosen(Variable choice, int arm) {
    return Scalars.test(Comparison.EQ, choice, RowRules.integer(arm));
  }

  /**
   * Adds the write to the statement, and gives the query of its RETURNING.
   *
   * @param ranges the FROM items in RETURNING's reach, given the row that the table's name denotes
   */
  Output finish(
      String command,
      BoundWrite.Access access,
      Change.@Nullable Returning returning,
      Function<Range, List<Range>> ranges) {
    boolean addsRows = arms.stream().anyMatch(Arm::addsRow);
    Scalar addsRow = where(Arm::addsRow);
    List<Scalar> values = new ArrayList<>();
    TableRow added =
        rules.complete(rows, column -> byArm(column.type(), arm -> newValue(arm, column)), addsRow);
    List<String> checks =
        addsRows ? rules.checks().stream().map(Constraint::name).toList() : List.of();
    if (addsRows) {
      for (StoredColumn column : table.columns()) {
        values.add(new DomainBinder(scope).checked(added.get(column.id()), column.type(), addsRow));
      }
    }
    if (!checks.isEmpty()) {
      values.add(RowRules.when(addsRow, rules.failedCheck(added)));
    }
    addAddress(values);
    ReturningBinder result =
        returning == null ? null : returning(command, returning, added, ranges);
    List<Variable> returned = result == null ? List.of() : result.inputs();
    values.addAll(returned);
    WriteRules write =
        new WriteRules(
            command,
            table.name(),
            addsRows,
            addsRows ? table.columns() : List.of(),
            checks,
            addressing,
            arbiters.stream().map(key -> key.values().size()).toList(),
            Writes.columnsFor(returned));
    Writes writes = scope.pass().writes();
    BoundWrite bound =
        new BoundWrite(
            writes.nextId(), "", table, access, rows.select(values), write, keysAtRisk());
    writes.add(bound);
    return result == null
        ? new Output(Relations.ONE_ROW, List.of())
        : result.over(Writes.returned(bound, returned));
  }

  private void addAddress(List<Scalar> values) {
    if (old != null) {
      values.add(byArm(SqlType.INT4, arm -> RowRules.integer(arm.action().ordinal())));
      values.add(old.file());
      values.add(old.position());
    }
    for (RowRules.Key key : arbiters) {
      values.add(key.isCovered());
      values.addAll(key.values());
    }
  }

  private Scalar newValue(Arm arm, StoredColumn column) {
    Scalar given = arm.given().get(column.id());
    return given != null
        ? given
        : switch (arm.action()) {
          case INSERT -> rules.defaultOf(column);
          case UPDATE -> requireNonNull(old).row().get(column.id());
          case DELETE, SKIP -> Scalars.nullOf(column.type());
        };
  }

  private ReturningBinder returning(
      String command,
      Change.Returning returning,
      TableRow added,
      Function<Range, List<Range>> ranges) {
    TableRow before = old == null ? row(column -> Scalars.nullOf(column.type())) : old.row();
    Scalar deletes = where(arm -> arm.action() == WriteRules.Action.DELETE);
    TableRow plain =
        deletes.equals(Scalars.FALSE)
            ? added
            : row(column -> Scalars.when(deletes, before.get(column.id()), added.get(column.id())));
    Variable action =
        rows.compute(
            "action",
            byArm(
                SqlType.TEXT,
                arm -> new Scalar.Constant(Bytes.of(arm.action().name()), SqlType.TEXT)));
    return new ReturningBinder(
        scope,
        returning,
        ranges.apply(target.show(rows, plain, target.label(), Scalar.TRUE)),
        name -> target.show(rows, before, name, old == null ? Scalars.FALSE : old.isPresent()),
        name -> target.show(rows, added, name, where(Arm::addsRow)),
        action,
        command.equals(MergeBinder.COMMAND));
  }

  private TableRow row(Function<StoredColumn, Scalar> values) {
    return new TableRow(table, rows.compute(table.columns(), values));
  }

  private Scalar byArm(SqlType type, Function<Arm, Scalar> value) {
    if (choice == null) {
      return value.apply(arms.getFirst());
    }
    List<Scalar> pairs = new ArrayList<>();
    for (int i = 0; i < arms.size(); i++) {
      Scalar result = value.apply(arms.get(i));
      if (!result.equals(Scalars.nullOf(type))) {
        pairs.addAll(List.of(isChosen(choice, i), result));
      }
    }
    return RowRules.choice(pairs, type);
  }

  /** Whether a row's arm passes a test. */
  private Scalar where(Predicate<Arm> test) {
    if (arms.stream().noneMatch(test)) {
      return Scalars.FALSE;
    }
    return arms.stream().allMatch(test)
        ? Scalar.TRUE
        : byArm(SqlType.BOOL, arm -> test.test(arm) ? Scalar.TRUE : Scalars.FALSE);
  }

  /** An arbiter has kept out the inserts that would break it, and most updates touch no key. */
  private List<Index> keysAtRisk() {
    return table.uniqueIndexes().stream()
        .filter(
            index ->
                arms.stream()
                    .anyMatch(
                        arm ->
                            switch (arm.action()) {
                              case INSERT ->
                                  arbiters.stream().noneMatch(key -> key.index().equals(index));
                              case UPDATE -> rules.dependsOn(index, arm.given().keySet());
                              case DELETE, SKIP -> false;
                            }))
        .toList();
  }
}
