package dev.gannet.coordinator.optimizer.cost;

import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.cost.ColumnEstimate.Source;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Estimates relations from the statistics of their tables, each node once. */
public final class Estimator {
  private static final double UNKNOWN_SET_ROWS = 100;
  private static final double ROUNDS = 10;

  private final Workspace workspace;
  private final IntFunction<TableStatistics> statistics;
  private final Map<Integer, TableStatistics> tables = new HashMap<>();
  private final IdentityHashMap<Rel, Estimate> estimates = new IdentityHashMap<>();

  public Estimator(Workspace workspace, IntFunction<TableStatistics> statistics) {
    this.workspace = workspace;
    this.statistics = statistics;
  }

  public double rows(Rel rel) {
    return estimate(rel).rows();
  }

  public Estimate estimate(Rel rel) {
    Estimate estimate = estimates.get(rel);
    if (estimate == null) {
      estimate = compute(rel);
      estimates.put(rel, estimate);
    }
    return estimate;
  }

  private Estimate compute(Rel rel) {
    return switch (rel) {
      case Rel.Scan scan -> scan(scan);
      case Rel.Values values -> unknown(values.rows().size(), values.outputs());
      case Rel.Shared shared ->
          renamed(estimate(workspace.definition(shared.id())), shared.sources(), shared.outputs());
      case Rel.Filter filter -> Selectivity.filter(estimate(filter.input()), filter.condition());
      case Rel.Project project ->
          renamed(estimate(project.input()), project.expressions(), project.outputs());
      case Rel.Generate generate -> generate(generate);
      case Rel.Window window -> extended(estimate(window.input()), 1, window.values());
      case Rel.Recursion recursion ->
          unknown(ROUNDS * union(recursion.terms()).rows(), recursion.outputs());
      case Rel.WorkTable table -> unknown(UNKNOWN_SET_ROWS, table.outputs());
      case Rel.Join join -> join(join);
      case Rel.Aggregate aggregate -> aggregate(aggregate);
      case Rel.Sort sort -> estimate(sort.input());
      case Rel.Limit limit -> {
        Estimate input = estimate(limit.input());
        double count = input.of(limit.count()).min();
        yield count >= 0 && count < input.rows() ? input.sampled(count / input.rows()) : input;
      }
      case Rel.Union union -> union(union);
    };
  }

  private Estimate scan(Rel.Scan scan) {
    TableStatistics table = tables.computeIfAbsent(scan.tableOid(), statistics::apply);
    double rows = Math.max(1, table.rows());
    Source source = new Source(estimates.size(), rows);
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < scan.columns().size(); i++) {
      Column output = scan.outputs().get(i);
      TableStatistics.Column known = table.columns().get(scan.columns().get(i).id());
      columns.put(
          output.index(),
          known == null
              ? ColumnEstimate.unknown(
                  output.type(), Math.min(rows, ColumnEstimate.DEFAULT_DISTINCT))
              : stored(known, output.type(), source));
    }
    return new Estimate(rows, columns);
  }

  private static ColumnEstimate stored(TableStatistics.Column known, SqlType type, Source source) {
    double min = ColumnEstimate.position(known.min());
    double max = ColumnEstimate.position(known.max());
    double most =
        type.representation() == Representation.LONG && max >= min
            ? Math.min(source.rows(), max - min + 1)
            : source.rows();
    double distinct =
        Math.clamp(
            known.distinct() > 0 ? known.distinct() : ColumnEstimate.DEFAULT_DISTINCT, 1, most);
    double width =
        type.representation() == Representation.BYTES
            ? Math.max(1, known.averageWidth())
            : Long.BYTES;
    return new ColumnEstimate(
        distinct, distinct, Math.min(1, known.nulls() / source.rows()), min, max, width, source);
  }

  private static Estimate unknown(double rows, List<Column> outputs) {
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    outputs.forEach(
        column ->
            columns.put(column.index(), ColumnEstimate.unknown(column.type(), Math.max(1, rows))));
    return new Estimate(rows, columns);
  }

  private static Estimate renamed(
      Estimate input, List<? extends Expr> values, List<Column> outputs) {
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      columns.put(outputs.get(i).index(), input.of(values.get(i)));
    }
    return new Estimate(input.rows(), columns);
  }

  private Estimate generate(Rel.Generate generate) {
    Estimate input = estimate(generate.input());
    if (!generate.isSeries()) {
      return extended(input, UNKNOWN_SET_ROWS, generate.values());
    }
    List<Expr> operands = generate.operands();
    double start = input.of(operands.get(0)).min();
    double stop = input.of(operands.get(1)).max();
    double steps = (stop - start) / (operands.size() > 2 ? input.of(operands.get(2)).min() : 1) + 1;
    double length = Double.isFinite(steps) ? Math.max(1, steps) : UNKNOWN_SET_ROWS;
    Column value = generate.values().getFirst();
    return extended(input, length, generate.values())
        .with(
            value.index(),
            ColumnEstimate.unknown(value.type(), length)
                .withRange(Math.min(start, stop), Math.max(start, stop)));
  }

  /** With each row repeated, and with further columns of which nothing is known. */
  private static Estimate extended(Estimate input, double copies, List<Column> added) {
    Map<Integer, ColumnEstimate> columns = new HashMap<>(input.columns());
    columns.putAll(
        unknown(Math.min(input.rows() * copies, ColumnEstimate.DEFAULT_DISTINCT), added).columns());
    return new Estimate(input.rows() * copies, columns);
  }

  private Estimate join(Rel.Join join) {
    Estimate joined =
        new JoinEstimate(estimate(join.left()), estimate(join.right()), join.condition())
            .of(join.kind());
    Rel.Assignment mark = join.mark();
    return mark == null
        ? joined
        : joined.with(mark.column().index(), ColumnEstimate.unknown(SqlType.BOOL, 2));
  }

  private Estimate aggregate(Rel.Aggregate aggregate) {
    Estimate input = estimate(aggregate.input());
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    double groups = 1;
    for (Rel.Assignment key : aggregate.keys()) {
      ColumnEstimate column = input.of(key.value());
      columns.put(key.column().index(), column);
      groups = Math.min(input.rows(), groups * column.distinct());
    }
    for (Rel.Measure measure : aggregate.measures()) {
      columns.put(measure.column().index(), measure(measure, input, groups));
    }
    return new Estimate(groups, columns);
  }

  /** Counts and sums are taken to lie between nothing and twice their mean. */
  private static ColumnEstimate measure(Rel.Measure measure, Estimate input, double groups) {
    ColumnEstimate result = ColumnEstimate.unknown(measure.column().type(), groups);
    double groupRows = input.rows() / groups;
    if (measure.counts()) {
      double distinct = Math.min(groups, 2 * groupRows);
      return result.withRange(0, 2 * groupRows).withValues(distinct, distinct);
    }
    String function = measure.function().name();
    if (function.equals("min") || function.equals("max")) {
      ColumnEstimate argument = input.of(measure.arguments().getFirst());
      return result.withValues(Math.min(groups, argument.distinct()), argument.domain());
    }
    if (function.equals("sum")) {
      ColumnEstimate argument = input.of(measure.arguments().getFirst());
      return argument.min() >= 0
          ? result.withRange(0, groupRows * (argument.min() + argument.max()))
          : result;
    }
    return result;
  }

  private Estimate union(Rel.Union union) {
    double rows = 0;
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < union.inputs().size(); i++) {
      Estimate input =
          renamed(estimate(union.inputs().get(i)), union.sources().get(i), union.outputs());
      rows += input.rows();
      input.columns().forEach((id, column) -> columns.merge(id, column, Estimator::united));
    }
    return new Estimate(rows, columns);
  }

  private static ColumnEstimate united(ColumnEstimate first, ColumnEstimate second) {
    double domain = Math.max(first.domain(), second.domain());
    return first
        .withValues(Math.min(domain, first.distinct() + second.distinct()), domain)
        .withRange(Math.min(first.min(), second.min()), Math.max(first.max(), second.max()));
  }
}
