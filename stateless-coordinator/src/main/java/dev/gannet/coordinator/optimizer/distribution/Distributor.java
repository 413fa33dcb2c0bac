package dev.gannet.coordinator.optimizer.distribution;

import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.algebra.RowLimits;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.PlanNode.Aggregate.Phase;
import dev.gannet.core.plan.WorkTables;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Decides, from the bottom up, where each operator runs. */
public final class Distributor {
  /**
   * So few groups are finished in one place, which saves a motion above them. Not below a join,
   * whose runtime filters stop at a gather.
   */
  private static final double MAX_GATHERED_GROUPS = 2_000;

  private final Slices slices;
  private final Map<Integer, Placed> shared = new HashMap<>();
  private final WorkTables workTables = new WorkTables();
  private int joinsAbove;

  /** Whether the node being placed is run again in each round of a recursion. */
  private boolean inStep;

  private Distributor(Slices slices) {
    this.slices = slices;
  }

  public static DistributedPlan distribute(
      LogicalPlan plan, int executorCount, Destination destination) {
    Slices slices = new Slices(plan, executorCount);
    Placed result = new Distributor(slices).place(plan.root());
    return slices.finish(
        switch (destination) {
          case Destination.Client _ -> result;
          case Destination.Table(WriteTarget target) -> write(slices, result, target);
        });
  }

  /** Rows that may contend for one old row, or for one key, must meet. */
  private static Placed write(Slices slices, Placed rows, WriteTarget target) {
    WriteRules rules = target.rules();
    Placed input = rows;
    if (!rules.arbiters().isEmpty()) {
      input = slices.gather(rows);
    } else if (rules.addressing().mayRepeat() && !rows.spread().isSingle()) {
      input = slices.redistribute(rows, List.of(rules.fileColumn()));
    }
    return new Placed(new PlanNode.Write(slices.newId(0), input.node(), target), input.spread());
  }

  private Placed place(PlanNode node) {
    if (!inStep || workTables.areReadBy(node)) {
      return placeOperator(node);
    }
    // What is the same in every round is computed once, anywhere, and kept where the step runs.
    inStep = false;
    PlanNode rows = slices.gather(placeOperator(node)).node();
    inStep = true;
    return new Placed(
        new PlanNode.Shared(slices.newId(slices.rows(rows)), rows), Spread.Single.INSTANCE);
  }

  private Placed recursion(PlanNode.Recursion recursion) {
    PlanNode initial = slices.gather(place(recursion.initial())).node();
    boolean nested = inStep;
    inStep = true;
    PlanNode step = place(recursion.step()).node();
    inStep = nested;
    return new Placed(
        new PlanNode.Recursion(
            recursion.id(), recursion.table(), initial, step, recursion.all(), recursion.types()),
        Spread.Single.INSTANCE);
  }

  /** Brings the rows that are equal in some columns to one place. */
  private Placed together(Placed input, List<Integer> keys) {
    if (input.spread().isSingle() || !input.spread().positionsIn(keys).isEmpty()) {
      return input;
    }
    return keys.isEmpty() ? slices.gather(input) : slices.redistribute(input, keys);
  }

  private Placed placeOperator(PlanNode node) {
    Spread everywhere =
        slices.executorCount() > 1 ? Spread.Scattered.RANDOMLY : Spread.Single.INSTANCE;
    return switch (node) {
      case PlanNode.Scan _ -> new Placed(node, everywhere);
      case PlanNode.Values _, PlanNode.WorkTable _ -> new Placed(node, Spread.Single.INSTANCE);
      case PlanNode.CopyInput input -> new Placed(slices.dealOut(input), everywhere);
      case PlanNode.ParseText parse ->
          inPlace(
              parse,
              input ->
                  new PlanNode.ParseText(
                      parse.id(), input, parse.table(), parse.columns(), parse.format()));
      case PlanNode.Filter filter ->
          inPlace(filter, input -> new PlanNode.Filter(filter.id(), input, filter.condition()));
      case PlanNode.Generate generate ->
          inPlace(
              generate,
              input ->
                  new PlanNode.Generate(
                      generate.id(),
                      input,
                      generate.operands(),
                      generate.calls(),
                      generate.ordinality()));
      case PlanNode.Window window -> {
        Placed input = together(place(window.input()), window.spec().partition());
        yield new Placed(
            new PlanNode.Window(window.id(), input.node(), window.spec()), input.spread());
      }
      case PlanNode.Recursion recursion -> recursion(recursion);
      case PlanNode.Project project -> project(project);
      case PlanNode.Join join -> join(join);
      case PlanNode.Aggregate aggregate -> aggregate(aggregate);
      case PlanNode.Sort sort ->
          slices.merge(
              inPlace(
                  sort, input -> new PlanNode.Sort(sort.id(), input, sort.keys(), sort.limit())),
              sort.keys());
      case PlanNode.Limit limit -> limit(limit);
      case PlanNode.Append append -> append(append);
      case PlanNode.Shared read -> shared(read);
      case PlanNode.Receive _, PlanNode.Write _ ->
          throw SqlError.internal("plan is already distributed");
    };
  }

  /** An operator that runs where its input is, and keeps that input's columns in their places. */
  private Placed inPlace(PlanNode.Unary node, UnaryOperator<PlanNode> withInput) {
    Placed input = place(node.input());
    return new Placed(withInput.apply(input.node()), input.spread());
  }

  private Placed join(PlanNode.Join join) {
    joinsAbove++;
    Placed probe = place(join.probe());
    Placed build = place(join.build());
    joinsAbove--;
    return new JoinDistribution(slices, join, probe, build).place();
  }

  private Placed project(PlanNode.Project project) {
    Placed input = place(project.input());
    List<Integer> sources =
        project.expressions().stream()
            .map(expression -> expression instanceof Expr.Column column ? column.index() : -1)
            .toList();
    return new Placed(
        new PlanNode.Project(project.id(), input.node(), project.expressions()),
        input.spread().through(sources));
  }

  /** Every reader sees the same spread, and so runs on the same executors. */
  private Placed shared(PlanNode.Shared read) {
    Placed placed = shared.get(read.id());
    if (placed == null) {
      placed = inPlace(read, input -> new PlanNode.Shared(read.id(), input));
      shared.put(read.id(), placed);
    }
    return placed;
  }

  private Placed aggregate(PlanNode.Aggregate aggregate) {
    Placed input = place(aggregate.input());
    List<Integer> keys = aggregate.keys();
    if (input.spread().isSingle() || !input.spread().positionsIn(keys).isEmpty()) {
      return finish(aggregate, input, keys, Phase.WHOLE);
    }
    if (!aggregate.calls().stream().allMatch(AggregateCall::splits)) {
      return finish(aggregate, together(input, keys), keys, Phase.WHOLE);
    }
    Placed partial = new Placed(partial(aggregate, input.node()), Spread.Scattered.RANDOMLY);
    List<Integer> partialKeys = IntStream.range(0, keys.size()).boxed().toList();
    Placed grouped =
        keys.isEmpty() || (joinsAbove == 0 && slices.rows(aggregate) <= MAX_GATHERED_GROUPS)
            ? slices.gather(partial)
            : slices.redistribute(partial, partialKeys);
    return finish(aggregate, grouped, partialKeys, Phase.FINAL);
  }

  private PlanNode partial(PlanNode.Aggregate aggregate, PlanNode input) {
    List<SqlType> types = new ArrayList<>(aggregate.types().subList(0, aggregate.keys().size()));
    for (AggregateCall call : aggregate.calls()) {
      types.addAll(
          FunctionRegistry.builtIn().aggregate(call.function()).state().apply(call.type()));
    }
    double rows = Math.min(slices.rows(aggregate) * slices.executorCount(), slices.rows(input));
    return new PlanNode.Aggregate(
        slices.newId(rows), input, aggregate.keys(), aggregate.calls(), Phase.PARTIAL, types);
  }

  private static Placed finish(
      PlanNode.Aggregate aggregate, Placed input, List<Integer> keys, Phase phase) {
    return new Placed(
        new PlanNode.Aggregate(
            aggregate.id(), input.node(), keys, aggregate.calls(), phase, aggregate.types()),
        input.spread().through(keys));
  }

  private Placed limit(PlanNode.Limit limit) {
    Placed input = place(limit.input());
    Expr needed = RowLimits.rowsNeeded(limit.offset(), limit.count());
    if (!input.spread().isSingle() && !needed.equals(RowLimits.NONE)) {
      double rows =
          Math.min(slices.rows(limit) * slices.executorCount(), slices.rows(input.node()));
      input =
          new Placed(
              new PlanNode.Limit(slices.newId(rows), input.node(), RowLimits.NONE, needed),
              input.spread());
    }
    return new Placed(
        new PlanNode.Limit(limit.id(), slices.gather(input).node(), limit.offset(), limit.count()),
        Spread.Single.INSTANCE);
  }

  private Placed append(PlanNode.Append append) {
    List<Placed> inputs = append.inputs().stream().map(this::place).toList();
    boolean single = inputs.stream().allMatch(input -> input.spread().isSingle());
    List<PlanNode> nodes = new ArrayList<>();
    for (Placed input : inputs) {
      boolean dealOut = !single && input.spread().isSingle();
      nodes.add(dealOut ? slices.redistribute(input, List.of()).node() : input.node());
    }
    return new Placed(
        new PlanNode.Append(append.id(), nodes, append.types()),
        single ? Spread.Single.INSTANCE : Spread.Scattered.RANDOMLY);
  }
}
