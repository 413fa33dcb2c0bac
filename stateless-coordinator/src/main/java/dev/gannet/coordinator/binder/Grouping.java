package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.References.Reference;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Relation.Assignment;
import dev.gannet.coordinator.bound.Relation.Measure;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups a query's rows, and rewrites the expressions above to read the groups. */
final class Grouping {
  /** A call of GROUPING. */
  record Test(Variable variable, List<Operand> keys) {}

  private final Scope scope;
  private final List<Set<Integer>> sets;

  /** The set-returning calls of the keys. */
  private final List<SetCallBinder.Listed> setCalls;

  /** The position of a row's grouping set, if there are several. */
  private final Variable setNumber;

  /** The other columns of the tables whose primary keys are in every set. */
  private final Map<Variable, Constraint> determined = new LinkedHashMap<>();

  /**
   * A key that is a plain column stays its own variable, so that subqueries can read it as it is.
   */
  private final List<Assignment> keys = new ArrayList<>();

  Grouping(Scope scope, GroupingSets clause) {
    this.scope = scope;
    sets = clause.sets();
    setCalls = SetCallBinder.removeReadBy(clause.keys(), scope.level().setCalls());
    setNumber = scope.pass().variable("grouping", SqlType.INT8);
    for (Scalar value : clause.keys()) {
      boolean own =
          value instanceof Variable column && isInputColumn(scope.references().of(column));
      keys.add(
          own
              ? key(scope.pass(), (Variable) value)
              : new Assignment(scope.pass().variable("?column?", value.type()), value));
    }
    for (Range range : scope.ranges()) {
      groupedKey(range)
          .ifPresent(
              key ->
                  range.fields().stream()
                      .filter(field -> position(field.value()) < 0)
                      .forEach(field -> determined.put((Variable) field.value(), key)));
    }
  }

  /** A stored query that reads such a column depends on the key. */
  private boolean isDetermined(Reference use) {
    Constraint key = determined.get(use.variable());
    if (key != null) {
      // The use's own position may hold the pin of its table's name.
      scope.namespace().pins().note(use.position() + 1, key);
    }
    return key != null;
  }

  private Optional<Constraint> groupedKey(Range range) {
    Set<Integer> grouped =
        range.fields().stream()
            .filter(field -> sets.stream().allMatch(set -> set.contains(position(field.value()))))
            .map(Range.Field::columnNumber)
            .collect(Collectors.toSet());
    return range.relation() instanceof Table table
        ? table.primaryKey().filter(key -> grouped.containsAll(key.columns()))
        : Optional.empty();
  }

  /** A key that holds padding takes the value of one row of its group, so it is a new variable. */
  private static Assignment key(Pass pass, Variable column) {
    boolean padded = column.type().holdsPadding();
    return new Assignment(padded ? pass.variable(column.name(), column.type()) : column, column);
  }

  Relation over(Relation input) {
    Signature any = Signature.of("any_value", TypeKind.ANYELEMENT);
    determined
        .keySet()
        .forEach(
            column ->
                scope
                    .level()
                    .measures()
                    .add(new Measure(column, any, List.of(column), false, Scalar.TRUE)));
    scope.level().directArguments().forEach(this::rewrite);
    Relation.Aggregate aggregate =
        aggregate(
            scope.pass(),
            SetCallBinder.overRows(input, setCalls, UnaryOperator.identity()),
            keys,
            scope.level().measures());
    Relation rows =
        sets.size() == 1 ? aggregate : new Relation.GroupingSets(aggregate, sets, setNumber);
    for (Test test : scope.level().groupingTests()) {
      rows = Relations.extend(rows, test.variable(), missingKeys(test));
    }
    return rows;
  }

  /** A bit for each of a test's keys, which is set in the rows of the sets that lack it. */
  private Scalar missingKeys(Test test) {
    Scalar bits = integer(0);
    long bit = 1;
    for (Operand key : test.keys().reversed()) {
      int position = position(key.value());
      if (position < 0) {
        throw SqlError.of(
                SqlState.GROUPING_ERROR,
                "arguments to GROUPING must be grouping expressions of the associated query level")
            .at(key.position());
      }
      Scalar own = ifGrouped(position, integer(0), integer(bit));
      bits =
          new Scalar.Apply(
              Signature.of("|", TypeKind.INT4, TypeKind.INT4), List.of(bits, own), SqlType.INT4);
      bit <<= 1;
    }
    return bits;
  }

  private Scalar ifGrouped(int key, Scalar then, Scalar otherwise) {
    List<Scalar> among = new ArrayList<>(List.of(setNumber));
    IntStream.range(0, sets.size())
        .filter(set -> sets.get(set).contains(key))
        .forEach(set -> among.add(new Scalar.Constant((long) set, SqlType.INT8)));
    return among.size() > sets.size()
        ? then
        : Scalars.when(new Scalar.Apply(Form.IN, among, SqlType.BOOL), then, otherwise);
  }

  private static Scalar integer(long value) {
    return new Scalar.Constant(value, SqlType.INT4);
  }

  private int position(Scalar key) {
    for (int i = 0; i < keys.size(); i++) {
      if (scope.level().equivalence().same(keys.get(i).value(), key)) {
        return i;
      }
    }
    return -1;
  }

  /** A key's value in a group. One that holds padding is a measure, which no set makes NULL. */
  private Scalar valueOf(int key) {
    Variable variable = keys.get(key).variable();
    return variable.type().holdsPadding()
        ? ifGrouped(key, variable, Scalars.nullOf(variable.type()))
        : variable;
  }

  /** As {@link #rewrite}, but a constant that GROUP BY names is a key too, and so may be NULL. */
  @SuppressWarnings("ReferenceEquality") // An equal constant elsewhere in the list is no key.
  Scalar rewriteTarget(Scalar target) {
    boolean named = keys.stream().anyMatch(key -> key.value() == target);
    return named ? valueOf(position(target)) : rewrite(target);
  }

  /** A query without its duplicate rows. */
  static Output distinct(Pass pass, Output output) {
    if (output.columns().isEmpty()) {
      Scalar one = new Scalar.Constant(1L, SqlType.INT8);
      return output.with(new Relation.Limit(output.relation(), Scalars.nullOf(SqlType.INT8), one));
    }
    List<Assignment> keys = output.variables().stream().map(column -> key(pass, column)).toList();
    List<Output.Item> columns = new ArrayList<>();
    for (Output.Item column : output.columns()) {
      columns.add(column.as(keys.get(columns.size()).variable()));
    }
    Output groups = new Output(aggregate(pass, output.relation(), keys, List.of()), columns);
    return groups.with(Relations.keep(groups.relation(), groups.variables()));
  }

  /** A key that holds padding groups by its text alone, and shows one of its group's values. */
  private static Relation.Aggregate aggregate(
      Pass pass, Relation input, List<Assignment> keys, List<Measure> measures) {
    List<Assignment> compared = new ArrayList<>();
    List<Measure> computed = new ArrayList<>(measures);
    for (Assignment key : keys) {
      Variable variable = key.variable();
      if (variable.type().holdsPadding()) {
        Variable text = pass.variable(variable.name(), SqlType.TEXT);
        compared.add(new Assignment(text, Scalars.unpadded(key.value())));
        Signature min = Signature.of("min", TypeKind.BPCHAR);
        computed.add(new Measure(variable, min, List.of(key.value()), false, Scalar.TRUE));
      } else {
        compared.add(key);
      }
    }
    return new Relation.Aggregate(input, compared, computed);
  }

  /** Replaces keys by their variables. Any other use of the input's columns is an error. */
  Scalar rewrite(Scalar scalar) {
    if (scalar instanceof Scalar.Constant || scalar instanceof Scalar.Parameter) {
      return scalar;
    }
    int key = position(scalar);
    if (key >= 0) {
      return valueOf(key);
    }
    return switch (scalar) {
      case Scalar.Constant _, Scalar.Parameter _ -> scalar;
      case Variable variable -> checked(variable);
      case Scalar.Apply apply -> {
        List<Scalar> arguments = new ArrayList<>();
        for (Scalar argument : apply.arguments()) {
          arguments.add(rewrite(argument));
        }
        yield new Scalar.Apply(apply.operator(), arguments, apply.type());
      }
      case Scalar.Inlined call ->
          new Scalar.Inlined(
              call.function(),
              call.parameters(),
              call.arguments().stream().map(this::rewrite).toList(),
              call.body());
      case Scalar.Subquery subquery -> new Scalar.Subquery(checked(subquery.query()));
      case Scalar.Exists exists -> new Scalar.Exists(checked(exists.query()));
      case Scalar.Any any -> new Scalar.Any(checked(any.query()), rewrite(any.test()));
    };
  }

  private Variable checked(Variable variable) {
    Reference use = scope.references().of(variable);
    if (use != null && isInputColumn(use) && !isDetermined(use)) {
      throw SqlError.of(
              SqlState.GROUPING_ERROR,
              "column \"%s\" must appear in the GROUP BY clause or be used in an aggregate"
                  + " function",
              use.label())
          .at(use.position());
    }
    return variable;
  }

  private Relation checked(Relation subquery) {
    for (Reference use : scope.references().correlations(subquery)) {
      if (isDetermined(use)) {
        continue;
      }
      if (isInputColumn(use) && keys.stream().noneMatch(k -> k.value().equals(use.variable()))) {
        throw SqlError.of(
                SqlState.GROUPING_ERROR,
                "subquery uses ungrouped column \"%s\" from outer query",
                use.label())
            .at(use.position());
      } else if (isInputColumn(use) && use.variable().type().holdsPadding()) {
        throw SqlError.unsupported("a subquery on a grouped column of type bpchar")
            .hint("Cast the column to text in the FROM clause.")
            .at(use.position());
      }
    }
    return subquery;
  }

  private boolean isInputColumn(@Nullable Reference use) {
    return use != null
        && use.level() == scope.level()
        && (use.kind() == References.Kind.COLUMN
            || setCalls.stream().anyMatch(call -> call.values().contains(use.variable())));
  }
}
