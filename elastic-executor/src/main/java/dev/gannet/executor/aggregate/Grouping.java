package dev.gannet.executor.aggregate;

import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.rows.Columns;
import dev.gannet.functions.aggregate.Accumulator;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.List;
import java.util.stream.Stream;

/** An aggregate node's shape, worked out once for all its threads. */
final class Grouping {
  /** The calls with DISTINCT that share arguments and a filter, and so one table of seen values. */
  record DistinctInput(List<Integer> arguments, int filterColumn) {}

  final PlanNode.Aggregate node;
  final List<SqlType> keyTypes;
  final List<AggregateFunction> functions;
  final List<DistinctInput> distinctInputs;

  /** For each distinct input: the input's key columns, then its arguments. */
  final List<List<Integer>> distinctColumns;

  Grouping(PlanNode.Aggregate node) {
    this.node = node;
    keyTypes = Columns.pick(node.input().types(), node.keys());
    functions =
        node.calls().stream()
            .map(call -> FunctionRegistry.builtIn().aggregate(call.function()))
            .toList();
    distinctInputs =
        node.calls().stream()
            .filter(AggregateCall::distinct)
            .map(Grouping::inputOf)
            .distinct()
            .toList();
    distinctColumns =
        distinctInputs.stream()
            .map(input -> Stream.concat(node.keys().stream(), input.arguments().stream()).toList())
            .toList();
  }

  static DistinctInput inputOf(AggregateCall call) {
    return new DistinctInput(call.arguments(), call.filterColumn());
  }

  Accumulator newAccumulator(int index) {
    AggregateCall call = node.calls().get(index);
    List<SqlType> arguments =
        node.phase() == PlanNode.Aggregate.Phase.FINAL
            ? List.of()
            : Columns.pick(node.input().types(), call.arguments());
    return functions.get(index).accumulators().create(arguments, call.type());
  }

  int stateColumns(int index) {
    return functions.get(index).state().apply(node.calls().get(index).type()).size();
  }

  boolean hasKeys() {
    return !keyTypes.isEmpty();
  }

  GroupTable newDistinctTable(int input, QueryMemory memory) {
    return new GroupTable(
        Columns.pick(node.input().types(), distinctColumns.get(input)), 0, memory);
  }
}
