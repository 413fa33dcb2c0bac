package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.math.RowOrdinals;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds ON CONFLICT. The proposed rows are joined with the table on each arbiter's key. They reach
 * the write node in their own order, which settles conflicts among them.
 */
final class ConflictBinder {
  private static final Scalar ROW_ORDINAL =
      new Scalar.Apply(RowOrdinals.SIGNATURE, List.of(), SqlType.INT8);

  private final Scope scope;
  private final Table table;
  private final ChangeTarget target;
  private final RowStack rows;
  private final RowRules rules;

  ConflictBinder(Scope scope, ChangeTarget target, RowStack rows) {
    this.scope = scope;
    this.target = target;
    table = target.table();
    this.rows = rows;
    rules = new RowRules(scope, table);
  }

  WriteBinder bind(Change.OnConflict clause, InsertBinder.Rows source) {
    WriteBinder write = new WriteBinder(scope, target, rows);
    List<Index> indexes = arbiters(clause);
    if (indexes.isEmpty()) {
      return write.arm(new WriteBinder.Arm(WriteRules.Action.INSERT, source.given()));
    }
    Variable ordinal = source.isOneRow() ? null : rows.compute("ordinal", ROW_ORDINAL);
    TableRow proposed =
        rules.complete(
            rows,
            column ->
                Objects.requireNonNullElseGet(
                    source.given().get(column.id()), () -> rules.defaultOf(column)),
            Scalar.TRUE);
    // An invalid row conflicts with nothing, so that the write node sees it and raises the error.
    Variable valid = rows.compute("valid", rules.isValid(proposed));
    List<RowRules.Key> keys = indexes.stream().map(index -> rules.key(index, proposed)).toList();
    List<TableRow.Reading> matches = new ArrayList<>();
    for (RowRules.Key key : keys) {
      TableRow.Reading old = target.read();
      rows.leftJoin(
          source.isOneRow() ? narrowed(old, key.index(), source.given()) : old.relation(),
          Scalars.and(List.of(key.conflictsWith(rules.key(key.index(), old.row())), valid)));
      matches.add(old);
    }
    write
        .arbitratedBy(keys)
        .arm(new WriteBinder.Arm(WriteRules.Action.INSERT, Map.copyOf(proposed.variables())));
    if (clause.update() == null) {
      matches.forEach(old -> rows.filter(Scalars.not(old.isPresent())));
      write.changing(matches.getFirst(), WriteRules.Addressing.FIRST_WINS);
    } else {
      update(write, clause.update(), clause.where(), proposed, matches.getFirst());
    }
    if (ordinal != null) {
      rows.sortBy(ordinal);
    }
    return write;
  }

  /** With a key that is known before the scan, its files and blocks can be pruned. */
  private Relation narrowed(TableRow.Reading old, Index index, Map<Integer, Scalar> given) {
    List<Scalar> conditions = new ArrayList<>();
    for (int column : index.keyColumns()) {
      Scalar value = given.get(column);
      if (value != null
          && isFixed(value)
          && !index.nullsNotDistinct()
          && !RowRules.isGenerated(table, table.column(column).orElseThrow())) {
        conditions.add(
            Scalars.test(
                Comparison.EQ,
                Scalars.comparable(old.row().get(column)),
                Scalars.comparable(value)));
      }
    }
    return conditions.isEmpty()
        ? old.relation()
        : new Relation.Filter(old.relation(), Scalars.and(conditions));
  }

  private static boolean isFixed(Scalar value) {
    return value instanceof Scalar.Constant
        || value instanceof Scalar.Parameter
        || (value instanceof Scalar.Apply apply
            && apply.operator() instanceof Form
            && apply.arguments().stream().allMatch(ConflictBinder::isFixed));
  }

  private void update(
      WriteBinder write,
      Change.Alter set,
      @Nullable Expression where,
      TableRow proposed,
      TableRow.Reading old) {
    List<Range> ranges =
        List.of(
            target.show(rows, old.row(), target.label(), old.isPresent()),
            target.show(rows, proposed, "excluded", Scalar.TRUE));
    scope.level().ranges().addAll(ranges);
    Scope place = scope.seeing(ranges);
    Scalar wanted =
        where == null
            ? Scalar.TRUE
            : new ExpressionBinder(place.in(Clause.WHERE)).condition("WHERE", where);
    Variable choice =
        rows.compute(
            "action",
            new Scalar.Apply(
                Form.CASE,
                List.of(
                    Scalars.not(old.isPresent()),
                    RowRules.integer(0),
                    wanted,
                    RowRules.integer(1),
                    RowRules.integer(2)),
                SqlType.INT4));
    write
        .chosenBy(choice)
        .arm(new AssignmentBinder(place, target, rows, WriteBinder.isChosen(choice, 1)).bind(set))
        .arm(WriteBinder.Arm.of(WriteRules.Action.SKIP))
        .changing(old, WriteRules.Addressing.UPSERT);
  }

  private List<Index> arbiters(Change.OnConflict clause) {
    if (clause.constraint() != null) {
      return List.of(indexOf(clause.constraint().text()));
    } else if (clause.keys().isEmpty()) {
      return table.uniqueIndexes();
    }
    List<Index> inferred = infer(clause);
    if (inferred.isEmpty()) {
      throw SqlError.of(
          SqlState.INVALID_COLUMN_REFERENCE,
          "there is no unique or exclusion constraint matching the ON CONFLICT specification");
    } else if (clause.update() == null) {
      return inferred;
    }
    // They all have one key, and an update needs one old row: take the index that covers most.
    return List.of(
        Collections.min(
            inferred,
            Comparator.comparing((Index index) -> index.predicate() != null)
                .thenComparing(index -> !index.nullsNotDistinct())));
  }

  private Index indexOf(String name) {
    Constraint constraint =
        table
            .constraint(name)
            .orElseThrow(
                () ->
                    SqlError.of(
                        SqlState.UNDEFINED_OBJECT,
                        "constraint \"%s\" for table \"%s\" does not exist",
                        name,
                        table.name()));
    return table.uniqueIndexes().stream()
        .filter(index -> index.constraint() == constraint.oid())
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.WRONG_OBJECT_TYPE,
                    "constraint in ON CONFLICT clause has no associated index"));
  }

  /**
   * The indexes with exactly the clause's keys, in any order, whose predicate the clause states.
   */
  private List<Index> infer(Change.OnConflict clause) {
    TableRow.Reading reading = target.read();
    TableRow row = reading.row();
    Scope place =
        scope.seeing(List.of(target.restrict(new RowStack(scope.pass(), reading.relation()), row)));
    List<Scalar> keys =
        clause.keys().stream()
            .map(key -> scope.coercion().typed(place.in(Clause.INDEX_KEY).bind(key)))
            .toList();
    List<Scalar> stated =
        clause.predicate() == null
            ? List.of()
            : conjuncts(
                    new ExpressionBinder(place.in(Clause.INDEX_PREDICATE))
                        .condition("WHERE", clause.predicate()))
                .toList();
    List<Index> found = new ArrayList<>();
    for (Index index : table.uniqueIndexes()) {
      List<Scalar> own = index.keys().stream().map(key -> rules.value(key, row)).toList();
      if (Set.copyOf(own).equals(Set.copyOf(keys))
          && (index.predicate() == null
              || conjuncts(rules.condition(index.predicate(), row)).allMatch(stated::contains))) {
        found.add(index);
      }
    }
    return found;
  }

  private static Stream<Scalar> conjuncts(Scalar condition) {
    return condition instanceof Scalar.Apply apply && apply.operator() == Form.AND
        ? apply.arguments().stream().flatMap(ConflictBinder::conjuncts)
        : Stream.of(condition);
  }
}
