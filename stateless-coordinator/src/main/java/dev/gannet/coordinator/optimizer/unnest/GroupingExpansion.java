package dev.gannet.coordinator.optimizer.unnest;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Rel.Measure;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Expresses grouping sets by one grouping. Each row is repeated for each set, with NULL for the
 * keys that the set lacks. Where all aggregates can be computed from their own results, the rows
 * that are repeated are the groups of all keys together, rather than the input's.
 */
final class GroupingExpansion {
  private static final Set<String> SELF_COMBINING =
      Set.of("min", "max", "bool_and", "bool_or", "every");

  private final Workspace workspace;
  private final Rel.Aggregate aggregate;
  private final List<Set<Integer>> sets;
  private final List<Measure> partials = new ArrayList<>();
  private final List<Measure> finals = new ArrayList<>();
  private final List<Assignment> results = new ArrayList<>();

  /** For each set, the positions of its keys among the aggregate's. */
  GroupingExpansion(Workspace workspace, Rel.Aggregate aggregate, List<Set<Integer>> sets) {
    this.workspace = workspace;
    this.aggregate = aggregate;
    this.sets = sets;
  }

  /** The aggregate's columns, and the number of each row's set. */
  Rel translate(Column setNumber) {
    List<Assignment> keys =
        aggregate.keys().stream().map(key -> workspace.assign(key.value())).toList();
    Rel rows =
        !keys.isEmpty() && aggregate.measures().stream().allMatch(GroupingExpansion::combines)
            ? grouped(keys)
            : projected(keys);
    Column number = workspace.newColumn(SqlType.INT8);
    Expr isEmptySet = isAmong(number, Set::isEmpty);
    Expr kept = Expr.Literal.TRUE;
    UnaryOperator<Expr> renaming = UnaryOperator.identity();
    if (!isEmptySet.equals(Expr.Literal.FALSE)) {
      // The empty set has a group even without input. A row that no aggregate counts sees to that.
      Assignment real = workspace.assign(Expr.Literal.TRUE);
      Rel marked = rows.extend(List.of(real));
      List<Column> outputs = workspace.newColumns(marked.outputs());
      List<Expr> nulls = outputs.stream().<Expr>map(column -> Exprs.nullOf(column.type())).toList();
      rows =
          Rel.Union.of(
              List.of(marked, new Rel.Values(List.of(nulls), workspace.newColumns(outputs))),
              outputs);
      Map<Integer, Column> renamed = Domain.byId(marked.outputs(), outputs);
      renaming = value -> Exprs.substitute(value, renamed);
      kept = Exprs.or(List.of(outputs.getLast(), isEmptySet));
    }
    List<Assignment> setKeys = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      int position = i;
      Expr key = renaming.apply(keys.get(i).column());
      setKeys.add(
          new Assignment(
              aggregate.keys().get(i).column(),
              Exprs.when(
                  isAmong(number, set -> set.contains(position)), key, Exprs.nullOf(key.type()))));
    }
    setKeys.add(new Assignment(setNumber, number));
    List<Measure> measures = new ArrayList<>();
    for (Measure measure : finals) {
      measures.add(measure.map(renaming));
    }
    Rel repeated =
        Rel.Generate.series(rows, Exprs.bigint(0), Exprs.bigint(sets.size() - 1L), number)
            .filter(kept);
    return new Rel.Aggregate(repeated, setKeys, measures).extend(results);
  }

  private Expr isAmong(Column number, Predicate<Set<Integer>> test) {
    List<Expr> arguments = new ArrayList<>(List.of(number));
    IntStream.range(0, sets.size())
        .filter(i -> test.test(sets.get(i)))
        .forEach(i -> arguments.add(Exprs.bigint(i)));
    if (arguments.size() == 1 || arguments.size() > sets.size()) {
      return arguments.size() == 1 ? Expr.Literal.FALSE : Expr.Literal.TRUE;
    }
    return new Expr.Apply(Form.IN, arguments, SqlType.BOOL);
  }

  /** Each measure gets a filter column, which is NULL in the row that stands in for no input. */
  private Rel projected(List<Assignment> keys) {
    List<Assignment> columns = new ArrayList<>(keys);
    Map<Expr, Column> known = new HashMap<>();
    UnaryOperator<Expr> computed =
        value -> {
          if (!known.containsKey(value) || Effects.isVolatile(value)) {
            columns.add(workspace.assign(value));
            known.put(value, columns.getLast().column());
          }
          return requireNonNull(known.get(value));
        };
    aggregate.measures().forEach(measure -> finals.add(measure.map(computed)));
    return new Rel.Project(aggregate.input(), columns);
  }

  private static boolean combines(Measure measure) {
    String name = measure.function().name();
    return !measure.distinct()
        && measure.order().isEmpty()
        && (SELF_COMBINING.contains(name)
            || name.equals("count")
            || name.equals("sum")
            || (name.equals("avg") && measure.column().type().kind() == TypeKind.NUMERIC));
  }

  private Rel grouped(List<Assignment> keys) {
    for (Measure measure : aggregate.measures()) {
      SqlType type = measure.column().type();
      Expr value =
          switch (measure.function().name()) {
            case "count" ->
                Exprs.coalesce(cast(total(measure, "count", type), type), Exprs.bigint(0));
            case "sum" -> cast(total(measure, "sum", type), type);
            case "avg" -> mean(measure);
            default ->
                combined(partial(measure, measure.function(), type), measure.function(), type);
          };
      results.add(new Assignment(measure.column(), value));
    }
    return new Rel.Aggregate(aggregate.input(), keys, partials);
  }

  private Expr mean(Measure measure) {
    TypeKind argument = measure.function().arguments().getFirst();
    SqlType sum =
        argument == TypeKind.INT2 || argument == TypeKind.INT4 ? SqlType.INT8 : SqlType.NUMERIC;
    return new Expr.Apply(
        Signature.of("/", TypeKind.NUMERIC, TypeKind.NUMERIC),
        List.of(total(measure, "sum", sum), total(measure, "count", SqlType.INT8)),
        SqlType.NUMERIC);
  }

  /** The sum of a function of the measure's arguments over the groups of all keys. */
  private Column total(Measure measure, String function, SqlType type) {
    Column partial =
        partial(
            measure,
            function.equals(measure.function().name())
                ? measure.function()
                : function.equals("sum")
                    ? new Signature(function, measure.function().arguments())
                    : Signature.of(function, TypeKind.UNKNOWN),
            type);
    return combined(
        partial,
        Signature.of("sum", type.kind()),
        type.kind() == TypeKind.INT8 ? SqlType.NUMERIC : type);
  }

  private Column partial(Measure measure, Signature function, SqlType type) {
    partials.add(
        new Measure(
            workspace.newColumn(type), function, measure.arguments(), false, measure.filter()));
    return partials.getLast().column();
  }

  private Column combined(Column partial, Signature function, SqlType type) {
    finals.add(
        new Measure(
            workspace.newColumn(type), function, List.of(partial), false, Expr.Literal.TRUE));
    return finals.getLast().column();
  }

  private static Expr cast(Expr value, SqlType type) {
    return value.type().equals(type) ? value : new Expr.Apply(Form.CAST, List.of(value), type);
  }
}
