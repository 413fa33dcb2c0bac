package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds RETURNING as a query over the values that a write keeps of each row. */
final class ReturningBinder {
  /** The hidden FROM item that holds a MERGE's action. No name can spell it. */
  private static final String MERGE_RANGE = "\0merge";

  private static final String MERGE_ACTION = "merge_action";

  private final Scope scope;
  private final Targets targets;
  private final List<Variable> inputs;

  /**
   * Binds the list.
   *
   * @param old gives the old row under a name, as {@code added} does the new
   * @param action the name of what is done to the row
   */
  ReturningBinder(
      Scope level,
      Change.Returning syntax,
      List<Range> ranges,
      Function<String, Range> old,
      Function<String, Range> added,
      Variable action,
      boolean isMerge) {
    List<Range> visible = new ArrayList<>(ranges);
    addAlias(visible, syntax.oldAlias(), old);
    addAlias(visible, syntax.newAlias(), added);
    addUnlessTaken(visible, "old", syntax.oldAlias(), old);
    addUnlessTaken(visible, "new", syntax.newAlias(), added);
    if (isMerge) {
      visible.add(
          Range.of(
                  MERGE_RANGE,
                  null,
                  List.of(new Range.Field(MERGE_ACTION, action, MERGE_ACTION, 0, 0)))
              .qualifiedOnly());
    }
    scope = level.seeing(visible).in(Clause.RETURNING);
    int mark = scope.references().mark();
    targets = new Targets(scope);
    syntax.targets().forEach(targets::add);
    if (targets.entries().isEmpty()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "RETURNING must have at least one column")
          .at(syntax.targets().getFirst().expression().start());
    }
    List<Variable> read =
        scope.references().since(mark).stream()
            .filter(reference -> reference.level() == scope.level())
            .map(References.Reference::variable)
            .distinct()
            .toList();
    // A write returns rows only if it returns some column.
    inputs = read.isEmpty() ? List.of(action) : read;
  }

  private static void addAlias(
      List<Range> ranges, @Nullable Name alias, Function<String, Range> row) {
    if (alias != null) {
      if (isTaken(ranges, alias.text())) {
        throw SqlError.of(
                SqlState.DUPLICATE_ALIAS,
                "table name \"%s\" specified more than once",
                alias.text())
            .at(alias.position());
      }
      ranges.add(row.apply(alias.text()).qualifiedOnly());
    }
  }

  private static void addUnlessTaken(
      List<Range> ranges, String name, @Nullable Name alias, Function<String, Range> row) {
    if (alias == null && !isTaken(ranges, name)) {
      ranges.add(row.apply(name).qualifiedOnly());
    }
  }

  private static boolean isTaken(List<Range> ranges, String name) {
    return ranges.stream().anyMatch(range -> name.equals(range.name()));
  }

  static boolean isMergeAction(Expression.Call call) {
    return call.name().name().equals(MERGE_ACTION) && call.arguments().isEmpty();
  }

  static Scalar mergeAction(Scope scope, int position) {
    if (scope.chain().stream().noneMatch(level -> isTaken(level.ranges(), MERGE_RANGE))) {
      throw SqlError.of(
              SqlState.SYNTAX_ERROR,
              "MERGE_ACTION() can only be used in the RETURNING list of a MERGE command")
          .at(position);
    }
    return new ColumnLookup(scope)
        .column(new QualifiedName(List.of(MERGE_RANGE, MERGE_ACTION), position))
        .value();
  }

  /** The variables that the list reads. */
  List<Variable> inputs() {
    return inputs;
  }

  /** The list, computed from a relation that gives the {@link #inputs}. */
  Output over(Relation returned) {
    List<Scalar> values =
        IntStream.range(0, targets.entries().size()).mapToObj(targets::typed).toList();
    Relation rows = new RowStack(scope.pass(), returned).select(values);
    List<Output.Item> columns = new ArrayList<>();
    for (Targets.Entry entry : targets.entries()) {
      Variable variable = rows.outputs().get(columns.size());
      columns.add(
          new Output.Item(
              entry.name(),
              variable,
              entry.operand().with(variable),
              entry.tableOid(),
              entry.columnNumber()));
    }
    return new Output(rows, columns);
  }
}
