package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Rel.Ordering;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The order that a relation's rows come in, spelled out as keys, so that it outlives the joins
 * which decorrelation adds.
 *
 * @param rel the relation with those keys among its columns
 * @param keys none if it promises no order
 */
record InputOrder(Rel rel, List<Ordering> keys) {
  static InputOrder of(Workspace workspace, Rel rel) {
    if (rel instanceof Rel.Sort sort) {
      return new InputOrder(rel, sort.keys());
    } else if (rel instanceof Rel.Generate generate) {
      return ofSets(workspace, generate);
    } else if (rel instanceof Rel.Values values && values.rows().size() > 1) {
      return ofRows(workspace, values);
    } else if (!(rel instanceof Rel.Project
        || rel instanceof Rel.Filter
        || rel instanceof Rel.Limit)) {
      return new InputOrder(rel, List.of());
    }
    InputOrder below = of(workspace, rel.inputs().getFirst());
    if (!(rel instanceof Rel.Project project)) {
      return new InputOrder(rel.withInputs(List.of(below.rel())), below.keys());
    }
    Set<Assignment> assignments = new LinkedHashSet<>(project.assignments());
    below.keys().forEach(key -> assignments.add(Assignment.keep(key.column())));
    return new InputOrder(new Rel.Project(below.rel(), List.copyOf(assignments)), below.keys());
  }

  private static InputOrder ofSets(Workspace workspace, Rel.Generate generate) {
    InputOrder below = of(workspace, generate.input());
    if (below.keys().isEmpty() && !below.rel().equals(Rel.Values.ONE_ROW)) {
      return new InputOrder(generate, List.of());
    }
    List<Column> values =
        generate.ordinality()
            ? generate.values()
            : appended(generate.values(), workspace.newColumn(SqlType.INT8));
    return new InputOrder(
        new Rel.Generate(below.rel(), generate.operands(), generate.calls(), true, values),
        appended(below.keys(), new Ordering(values.getLast(), false, false)));
  }

  private static InputOrder ofRows(Workspace workspace, Rel.Values values) {
    Column number = workspace.newColumn(SqlType.INT8);
    List<List<Expr>> rows = new ArrayList<>();
    values.rows().forEach(row -> rows.add(appended(row, Exprs.bigint(rows.size()))));
    return new InputOrder(
        new Rel.Values(rows, appended(values.outputs(), number)),
        List.of(new Ordering(number, false, false)));
  }

  private static <T> List<T> appended(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  /** Some operands followed by the keys' columns. */
  List<Expr> after(List<Expr> operands) {
    return Stream.concat(operands.stream(), keys.stream().map(Ordering::column)).toList();
  }

  /** The keys, as indexes into what {@link #after} gives for the same operands. */
  List<SortKey> sortKeysAfter(List<Expr> operands) {
    return IntStream.range(0, keys.size())
        .mapToObj(
            i ->
                new SortKey(
                    operands.size() + i, keys.get(i).descending(), keys.get(i).nullsFirst()))
        .toList();
  }

  /** The aggregate, with its input's order given to the measures whose results show it. */
  static Rel.Aggregate madeExplicit(Workspace workspace, Rel.Aggregate aggregate) {
    if (aggregate.measures().stream().noneMatch(InputOrder::showsInputOrder)) {
      return aggregate;
    }
    InputOrder order = of(workspace, aggregate.input());
    List<Rel.Measure> measures = new ArrayList<>();
    for (Rel.Measure measure : aggregate.measures()) {
      List<Expr> arguments = measure.arguments();
      measures.add(
          showsInputOrder(measure)
              ? new Rel.Measure(
                  measure.column(),
                  measure.function(),
                  order.after(arguments),
                  false,
                  order.sortKeysAfter(arguments),
                  measure.filter())
              : measure);
    }
    return new Rel.Aggregate(order.rel(), aggregate.keys(), measures);
  }

  private static boolean showsInputOrder(Rel.Measure measure) {
    return measure.order().isEmpty()
        && FunctionRegistry.builtIn().aggregate(measure.function()).order()
            == AggregateFunction.Order.SHOWN;
  }

  /** The window, with its input's order as its own if it has none and only numbers rows. */
  static Rel.Window madeExplicit(Workspace workspace, Rel.Window window) {
    WindowSpec spec = window.spec();
    // A further key would tell peers apart, which the other functions can see.
    if (!spec.order().isEmpty()
        || !spec.calls().stream()
            .allMatch(call -> call.function().name().equals(WindowFunction.ROW_NUMBER.sqlName()))) {
      return window;
    }
    InputOrder order = of(workspace, window.input());
    return new Rel.Window(
        order.rel() instanceof Rel.Sort sort ? sort.input() : order.rel(),
        order.after(window.operands()),
        new WindowSpec(spec.partition(), order.sortKeysAfter(window.operands()), spec.calls()),
        window.values());
  }
}
