package dev.gannet.coordinator.explain;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.StoredColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names each column of a plan by the table column or the expression that it holds. */
final class ColumnNames {
  /** A name is cut here, or names of expressions over expressions would grow without bound. */
  private static final int MAX_LENGTH = 200;

  private final DistributedPlan plan;
  private final Map<Integer, List<String>> names = new HashMap<>();

  /** For each aggregate call, its text where its arguments were still known. */
  private final IdentityHashMap<AggregateCall, String> calls = new IdentityHashMap<>();

  ColumnNames(DistributedPlan plan) {
    this.plan = plan;
  }

  List<String> of(PlanNode node) {
    List<String> known = names.get(node.id());
    if (known == null) {
      known = compute(node).stream().map(ColumnNames::shortened).toList();
      names.put(node.id(), known);
    }
    return known;
  }

  /** The columns that a node's expressions read: those of its inputs, one after the other. */
  List<String> readBy(PlanNode node) {
    if (node instanceof PlanNode.Scan scan) {
      return scan.columns().stream().map(StoredColumn::name).toList();
    }
    return node.inputs().stream().flatMap(input -> of(input).stream()).toList();
  }

  private List<String> compute(PlanNode node) {
    List<String> input = readBy(node);
    return switch (node) {
      case PlanNode.Scan scan ->
          scan.outputs().stream()
              .map(i -> plan.labels().get(scan.id()) + "." + input.get(i))
              .toList();
      case PlanNode.Values _, PlanNode.CopyInput _, PlanNode.WorkTable _ ->
          IntStream.rangeClosed(1, node.types().size()).mapToObj(i -> "column" + i).toList();
      case PlanNode.Receive receive -> of(plan.slice(receive.fragment()).fragment().root());
      case PlanNode.ParseText parse -> parse.columns().stream().map(StoredColumn::name).toList();
      case PlanNode.Project project ->
          project.expressions().stream().map(each -> ExpressionText.of(each, input)).toList();
      case PlanNode.Generate generate -> {
        List<String> all = new ArrayList<>(input);
        generate
            .calls()
            .forEach(call -> call.types().forEach(_ -> all.add(call.function().name())));
        yield generate.ordinality()
            ? Stream.concat(all.stream(), Stream.of("ordinality")).toList()
            : all;
      }
      case PlanNode.Window window ->
          Stream.concat(
                  input.stream(),
                  window.spec().calls().stream()
                      .map(
                          call ->
                              call(call.function(), call.arguments().stream().map(input::get))
                                  + " OVER (?)"))
              .toList();
      case PlanNode.Join join ->
          join.outputs().stream().map(i -> i < input.size() ? input.get(i) : "mark").toList();
      case PlanNode.Aggregate aggregate ->
          Stream.concat(
                  aggregate.keys().stream().map(input::get),
                  aggregate.calls().stream()
                      .map(call -> calls.computeIfAbsent(call, _ -> call(call, input))))
              .toList();
      case PlanNode.Append _, PlanNode.Recursion _ -> of(node.inputs().getFirst());
      case PlanNode.Filter _,
          PlanNode.Sort _,
          PlanNode.Limit _,
          PlanNode.Shared _,
          PlanNode.Write _ ->
          input;
    };
  }

  static String call(Signature function, Stream<String> arguments) {
    return function.name() + arguments.collect(Collectors.joining(", ", "(", ")"));
  }

  private static String call(AggregateCall call, List<String> input) {
    String arguments =
        call.arguments().stream()
            .limit(call.function().arguments().size())
            .map(input::get)
            .collect(Collectors.joining(", "));
    if (!call.order().isEmpty()) {
      arguments +=
          " ORDER BY "
              + OperatorText.keys(call.order(), call.arguments().stream().map(input::get).toList())
                  .collect(Collectors.joining(", "));
    }
    String text =
        call.function().name()
            + "("
            + (call.distinct() ? "DISTINCT " : "")
            + (arguments.isEmpty() ? "*" : arguments)
            + ")";
    return call.filterColumn() == AggregateCall.NO_FILTER
        ? text
        : text + " FILTER (WHERE " + input.get(call.filterColumn()) + ")";
  }

  private static String shortened(String name) {
    return name.length() <= MAX_LENGTH || name.codePointCount(0, name.length()) <= MAX_LENGTH
        ? name
        : name.substring(0, name.offsetByCodePoints(0, MAX_LENGTH)) + "...";
  }
}
