package dev.gannet.coordinator.explain;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.coordinator.optimizer.algebra.RowLimits;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The heading of one operator, and the lines below it. Motions are {@link Explain}'s own. */
final class OperatorText {
  private final DistributedPlan plan;
  private final ColumnNames names;

  OperatorText(DistributedPlan plan, ColumnNames names) {
    this.plan = plan;
    this.names = names;
  }

  String heading(PlanNode node) {
    String label = plan.labels().getOrDefault(node.id(), "");
    return switch (node) {
      case PlanNode.Scan scan ->
          "Seq Scan on " + scan.table() + (label.equals(scan.table()) ? "" : " " + label);
      case PlanNode.Values values -> values.rows().size() > 1 ? "Values Scan" : "Result";
      case PlanNode.Receive _ -> "Motion";
      case PlanNode.CopyInput _ -> "Copy Input";
      case PlanNode.ParseText _ -> "Parse Text";
      case PlanNode.Filter _ -> "Filter";
      case PlanNode.Project _ -> "Project";
      case PlanNode.Generate _ -> "ProjectSet";
      case PlanNode.Window _ -> "WindowAgg";
      case PlanNode.Recursion _ -> "Recursive Union on " + label;
      case PlanNode.WorkTable _ -> "WorkTable Scan on " + label;
      case PlanNode.Join join ->
          (join.keys().isEmpty() ? "Nested Loop " : "Hash ") + joinName(join.kind());
      case PlanNode.Aggregate aggregate ->
          switch (aggregate.phase()) {
                case WHOLE -> "";
                case PARTIAL -> "Partial ";
                case FINAL -> "Finalize ";
              }
              + (aggregate.keys().isEmpty() ? "Aggregate" : "HashAggregate");
      case PlanNode.Sort _ -> "Sort";
      case PlanNode.Limit _ -> "Limit";
      case PlanNode.Append _ -> "Append";
      case PlanNode.Shared _ -> label.isEmpty() ? "Materialize" : "Shared Scan on " + label;
      case PlanNode.Write write ->
          write.target().rules().command() + " on " + write.target().rules().table();
    };
  }

  /** As in PostgreSQL, the first input probes, and is the left one. */
  private static String joinName(JoinKind kind) {
    return switch (kind) {
      case INNER -> "Join";
      case PROBE_OUTER -> "Left Join";
      case BUILD_OUTER -> "Right Join";
      case FULL_OUTER -> "Full Join";
      case PROBE_SEMI -> "Semi Join";
      case PROBE_ANTI -> "Anti Join";
      case BUILD_SEMI -> "Right Semi Join";
      case BUILD_ANTI -> "Right Anti Join";
      case SINGLE -> "Single Join";
      case MARK -> "Mark Join";
      case NULL_AWARE_MARK -> "Null-Aware Mark Join";
    };
  }

  List<String> details(PlanNode node) {
    List<String> input = names.readBy(node);
    List<String> lines = new ArrayList<>();
    BiConsumer<String, Expr> show =
        (label, expression) -> {
          if (!expression.equals(Expr.Literal.TRUE) && !expression.equals(RowLimits.NONE)) {
            lines.add(label + ": " + ExpressionText.of(expression, input));
          }
        };
    switch (node) {
      case PlanNode.Scan scan -> show.accept("Filter", scan.filter());
      case PlanNode.Filter filter -> show.accept("Filter", filter.condition());
      case PlanNode.Project _ -> lines.add(list("Output", names.of(node).stream()));
      case PlanNode.Generate generate ->
          lines.add(
              list(
                  "Functions",
                  generate.calls().stream()
                      .map(
                          call ->
                              ColumnNames.call(
                                  call.function(),
                                  call.arguments().stream()
                                      .map(
                                          i ->
                                              ExpressionText.of(
                                                  generate.operands().get(i), input))))));
      case PlanNode.Window window -> {
        if (!window.spec().partition().isEmpty()) {
          lines.add(list("Partition Key", window.spec().partition().stream().map(input::get)));
        }
        if (!window.spec().order().isEmpty()) {
          lines.add(order("Sort Key", window.spec().order(), input));
        }
        lines.add(list("Functions", names.of(node).stream().skip(input.size())));
      }
      case PlanNode.Join join -> {
        if (!join.keys().isEmpty()) {
          lines.add(
              "Hash Cond: "
                  + ExpressionText.infix(
                      "AND", join.keys().stream().map(key -> key(join, key)).toList()));
        }
        show.accept("Join Filter", join.residual());
        show.accept("Mark Test", join.test());
      }
      case PlanNode.Aggregate aggregate when !aggregate.keys().isEmpty() ->
          lines.add(list("Group Key", aggregate.keys().stream().map(input::get)));
      case PlanNode.Sort sort -> {
        lines.add(order("Sort Key", sort.keys(), input));
        show.accept("Top Rows", sort.limit());
      }
      case PlanNode.Limit limit -> {
        show.accept("Offset", limit.offset());
        show.accept("Count", limit.count());
      }
      case PlanNode.Aggregate _,
          PlanNode.Recursion _,
          PlanNode.WorkTable _,
          PlanNode.Values _,
          PlanNode.Receive _,
          PlanNode.CopyInput _,
          PlanNode.ParseText _,
          PlanNode.Append _,
          PlanNode.Shared _,
          PlanNode.Write _ -> {}
    }
    return lines;
  }

  private String key(PlanNode.Join join, JoinKey key) {
    return ExpressionText.infix(
        key.nullsEqual() ? "IS NOT DISTINCT FROM" : "=",
        List.of(
            names.of(join.probe()).get(key.probeColumn()),
            names.of(join.build()).get(key.buildColumn())));
  }

  static String order(String label, List<SortKey> keys, List<String> columns) {
    return list(label, keys(keys, columns));
  }

  static Stream<String> keys(List<SortKey> keys, List<String> columns) {
    return keys.stream()
        .map(
            key ->
                columns.get(key.column())
                    + (key.descending() ? " DESC" : "")
                    + (key.nullsFirst() == key.descending()
                        ? ""
                        : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
  }

  static String list(String label, Stream<String> items) {
    return label + ": " + items.collect(Collectors.joining(", "));
  }
}
