package dev.gannet.coordinator.optimizer.physical;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.RowLimits;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.cost.Estimate;
import dev.gannet.coordinator.optimizer.cost.Estimator;
import dev.gannet.coordinator.optimizer.cost.Selectivity;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.plan.WorkTables;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Turns the algebra into operators, from the top down. */
public final class Lowering {
  private final Workspace workspace;
  private final Estimator estimator;
  private final PlanNotes notes = new PlanNotes();
  private final WorkTables workTables = new WorkTables();
  private final Map<Integer, Lowered> definitions = new HashMap<>();

  private Lowering(Workspace workspace, Estimator estimator) {
    this.workspace = workspace;
    this.estimator = estimator;
  }

  public static LogicalPlan plan(
      Workspace workspace, Estimator estimator, Rel root, List<Column> outputs) {
    Lowering lowering = new Lowering(workspace, estimator);
    return lowering.notes.finish(lowering.exactly(root, outputs));
  }

  private PlanNode exactly(Rel rel, List<Column> columns) {
    Lowered lowered = lower(rel, Exprs.ids(columns));
    return Projections.select(
        notes, lowered.node(), columns.stream().map(lowered::resolve).toList());
  }

  /** An operator that gives at least the needed ones of a relation's columns. */
  Lowered lower(Rel rel, BitSet needed) {
    return lower(rel, needed, RowLimits.NONE);
  }

  /**
   * @param rowsNeeded how many of the first rows are used, or NULL
   */
  private Lowered lower(Rel rel, BitSet needed, Expr rowsNeeded) {
    return switch (rel) {
      case Rel.Scan scan -> scan(scan, Expr.Literal.TRUE, rel, needed);
      case Rel.Filter filter -> filter(filter, needed);
      case Rel.Values values ->
          Lowered.of(
              new PlanNode.Values(newId(rel), types(values.outputs()), values.rows()),
              values.outputs());
      case Rel.Shared shared -> shared(shared);
      case Rel.Project project -> project(project, needed, rowsNeeded);
      case Rel.Generate generate -> generate(generate, needed);
      case Rel.Window window -> window(window, needed);
      case Rel.Recursion recursion -> recursion(recursion);
      case Rel.WorkTable table -> {
        PlanNode node = new PlanNode.WorkTable(newId(rel), table.table(), types(table.outputs()));
        notes.label(node.id(), table.name());
        yield Lowered.of(node, table.outputs());
      }
      case Rel.Join join -> new JoinLowering(this, notes, estimator, join, needed).lower();
      case Rel.Aggregate aggregate -> aggregate(aggregate);
      case Rel.Sort sort -> sort(sort, needed, rowsNeeded);
      case Rel.Limit limit -> {
        Lowered input =
            lower(limit.input(), needed, RowLimits.rowsNeeded(limit.offset(), limit.count()));
        yield input.with(
            new PlanNode.Limit(newId(rel), input.node(), limit.offset(), limit.count()));
      }
      case Rel.Union union -> union(union, needed);
    };
  }

  private int newId(Rel rel) {
    return notes.newId(estimator.rows(rel));
  }

  private Lowered scan(Rel.Scan scan, Expr filter, Rel result, BitSet needed) {
    BitSet read = filter.columns();
    read.or(needed);
    List<StoredColumn> stored = new ArrayList<>();
    Map<Integer, Integer> indexes = new HashMap<>();
    for (int i = 0; i < scan.columns().size(); i++) {
      if (read.get(scan.outputs().get(i).index())) {
        indexes.put(scan.outputs().get(i).index(), stored.size());
        stored.add(scan.columns().get(i));
      }
    }
    IntUnaryOperator index = id -> requireNonNull(indexes.get(id));
    List<Column> outputs = among(scan.outputs(), needed);
    PlanNode.Scan node =
        new PlanNode.Scan(
            newId(result),
            scan.table(),
            List.copyOf(stored),
            filter.remap(index),
            outputs.stream().map(column -> index.applyAsInt(column.index())).toList());
    notes.label(node.id(), scan.alias());
    notes.scan(
        new TableScan(node.id(), scan.tableOid(), node.columns(), node.filter()),
        estimator.rows(scan));
    return Lowered.of(node, outputs);
  }

  private Lowered filter(Rel.Filter filter, BitSet needed) {
    if (filter.condition().equals(Expr.Literal.FALSE)) {
      List<Column> outputs = among(filter.outputs(), needed);
      return Lowered.of(new PlanNode.Values(notes.newId(0), types(outputs), List.of()), outputs);
    }
    Expr condition = inEvaluationOrder(filter.condition(), estimator.estimate(filter.input()));
    if (filter.input() instanceof Rel.Scan scan && !filter.isVolatile()) {
      return scan(scan, condition, filter, needed);
    }
    Lowered input = inputOf(filter, needed);
    return input.with(new PlanNode.Filter(newId(filter), input.node(), input.resolve(condition)));
  }

  /**
   * The most selective conjuncts first. Those that may fail keep their order and go last, because
   * the conjuncts before them may be their guards.
   */
  private static Expr inEvaluationOrder(Expr condition, Estimate input) {
    Map<Expr, Double> ranks = new HashMap<>();
    for (Expr conjunct : condition.conjuncts()) {
      boolean goesLast = Effects.canFail(conjunct) || Effects.isVolatile(conjunct);
      ranks.put(conjunct, goesLast ? Double.MAX_VALUE : Selectivity.fraction(input, conjunct));
    }
    return Expr.and(
        condition.conjuncts().stream()
            .sorted(Comparator.comparing(each -> requireNonNull(ranks.get(each))))
            .toList());
  }

  /** The input of an operator that passes its columns on. */
  private Lowered inputOf(Rel.Unary rel, BitSet needed) {
    BitSet read = Exprs.ids(rel.expressions());
    read.or(needed);
    return lower(rel.input(), read);
  }

  private Lowered project(Rel.Project project, BitSet needed, Expr rowsNeeded) {
    List<Assignment> assignments =
        project.assignments().stream().filter(each -> needed.get(each.column().index())).toList();
    Lowered input = lower(project.input(), Exprs.ids(Assignment.values(assignments)), rowsNeeded);
    if (!assignments.stream().allMatch(each -> each.value() instanceof Column)) {
      return Projections.assign(notes, input, assignments);
    }
    Map<Integer, Integer> renamed = new HashMap<>();
    assignments.forEach(
        each ->
            renamed.put(each.column().index(), input.position(((Column) each.value()).index())));
    return new Lowered(input.node(), renamed);
  }

  private Lowered generate(Rel.Generate generate, BitSet needed) {
    Lowered input = inputOf(generate, needed);
    List<Expr> operands = generate.operands().stream().map(input::resolve).toList();
    return input.extended(
        new PlanNode.Generate(
            newId(generate), input.node(), operands, generate.calls(), generate.ordinality()),
        generate.values());
  }

  private Lowered window(Rel.Window window, BitSet needed) {
    Operands input = withOperands(window.input(), needed, window.operands());
    WindowSpec spec = window.spec().remap(input.positions()::get);
    return input
        .lowered()
        .extended(
            new PlanNode.Window(newId(window), input.lowered().node(), spec), window.values());
  }

  /** An input, and its column for each of some expressions. */
  record Operands(Lowered lowered, List<Integer> positions) {}

  /** An operator that gives the needed columns of a relation, some expressions, and no more. */
  Operands withOperands(Rel rel, BitSet needed, List<Expr> operands) {
    List<Column> kept = among(rel.outputs(), needed);
    List<Expr> values = new ArrayList<>(kept);
    values.addAll(operands);
    Projections.Computed computed =
        Projections.compute(notes, lower(rel, Exprs.ids(values)), values);
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < kept.size(); i++) {
      positions.put(kept.get(i).index(), computed.positions().get(i));
    }
    return new Operands(
        new Lowered(computed.node(), positions),
        computed.positions().subList(kept.size(), values.size()));
  }

  /** Whether an operator is run again in each round of a recursion. */
  boolean repeats(Lowered input) {
    return workTables.areReadBy(input.node());
  }

  private Lowered recursion(Rel.Recursion recursion) {
    List<List<Column>> sources = recursion.terms().sources();
    PlanNode initial = exactly(recursion.inputs().getFirst(), sources.getFirst());
    PlanNode step = exactly(recursion.inputs().getLast(), sources.getLast());
    PlanNode node =
        new PlanNode.Recursion(
            newId(recursion),
            recursion.table(),
            initial,
            step,
            recursion.all(),
            types(recursion.outputs()));
    notes.label(node.id(), recursion.name());
    return Lowered.of(node, recursion.outputs());
  }

  private Lowered sort(Rel.Sort sort, BitSet needed, Expr rowsNeeded) {
    BitSet read = Exprs.ids(sort.expressions());
    read.or(needed);
    Lowered input =
        Projections.assign(
            notes,
            lower(sort.input(), read),
            among(sort.outputs(), read).stream().map(Assignment::keep).toList());
    List<SortKey> keys =
        sort.keys().stream()
            .map(
                key ->
                    new SortKey(
                        input.position(key.column().index()), key.descending(), key.nullsFirst()))
            .toList();
    double rows = estimator.rows(sort);
    if (rowsNeeded instanceof Expr.Literal(Long limit, var _)) {
      rows = Math.min(rows, (double) limit);
    }
    return input.with(new PlanNode.Sort(notes.newId(rows), input.node(), keys, rowsNeeded));
  }

  private Lowered aggregate(Rel.Aggregate aggregate) {
    List<Expr> expressions = aggregate.expressions();
    Projections.Computed input =
        Projections.compute(notes, lower(aggregate.input(), Exprs.ids(expressions)), expressions);
    Iterator<Integer> positions = input.positions().iterator();
    List<Integer> keys = new ArrayList<>();
    Map<Integer, Integer> outputs = new HashMap<>();
    for (Assignment key : aggregate.keys()) {
      int position = positions.next();
      if (!keys.contains(position)) {
        keys.add(position);
      }
      outputs.put(key.column().index(), keys.indexOf(position));
    }
    List<SqlType> types = new ArrayList<>(keys.stream().map(input.node().types()::get).toList());
    List<AggregateCall> calls = new ArrayList<>();
    for (Rel.Measure measure : aggregate.measures()) {
      List<Integer> arguments = measure.arguments().stream().map(_ -> positions.next()).toList();
      int filter =
          measure.filter().equals(Expr.Literal.TRUE) ? AggregateCall.NO_FILTER : positions.next();
      outputs.put(measure.column().index(), types.size());
      calls.add(
          new AggregateCall(
              measure.function(),
              arguments,
              measure.distinct(),
              measure.order(),
              filter,
              measure.column().type()));
      types.add(measure.column().type());
    }
    return new Lowered(
        new PlanNode.Aggregate(
            newId(aggregate), input.node(), keys, calls, PlanNode.Aggregate.Phase.WHOLE, types),
        outputs);
  }

  private Lowered union(Rel.Union union, BitSet needed) {
    List<Column> outputs = among(union.outputs(), needed);
    List<PlanNode> inputs = new ArrayList<>();
    for (int i = 0; i < union.inputs().size(); i++) {
      List<Column> sources = union.sources().get(i);
      inputs.add(
          exactly(
              union.inputs().get(i),
              outputs.stream()
                  .map(output -> sources.get(union.outputs().indexOf(output)))
                  .toList()));
    }
    return Lowered.of(
        inputs.size() == 1
            ? inputs.getFirst()
            : new PlanNode.Append(newId(union), inputs, types(outputs)),
        outputs);
  }

  private Lowered shared(Rel.Shared shared) {
    Lowered definition = definitions.get(shared.id());
    if (definition == null) {
      Rel rel = workspace.definition(shared.id());
      PlanNode input = exactly(rel, rel.outputs());
      definition = Lowered.of(new PlanNode.Shared(newId(rel), input), rel.outputs());
      notes.label(definition.node().id(), workspace.name(shared.id()));
      definitions.put(shared.id(), definition);
    }
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < shared.outputs().size(); i++) {
      positions.put(
          shared.outputs().get(i).index(), definition.position(shared.sources().get(i).index()));
    }
    return new Lowered(definition.node(), positions);
  }

  static List<Column> among(List<Column> columns, BitSet ids) {
    return columns.stream().filter(column -> ids.get(column.index())).toList();
  }

  static List<SqlType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }
}
