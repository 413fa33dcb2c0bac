package dev.gannet.executor.task;

import dev.gannet.core.control.Stage;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.Representation;
import dev.gannet.functions.evaluation.Effects;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the parts of a plan that give the same rows every time, in some order. It knows the
 * operators that do, so a new one counts as unrepeatable until it is added.
 */
final class Repeatability {
  private static final Set<String> ORDERLESS_AGGREGATES =
      Set.of("count", "sum", "avg", "min", "max");

  private final Map<Integer, Stage> stages;
  private final Map<Integer, Boolean> known = new HashMap<>();

  Repeatability(Map<Integer, Stage> stages) {
    this.stages = stages;
  }

  boolean holdsFor(PlanNode node) {
    Boolean holds = known.get(node.id());
    if (holds == null) {
      holds = isRepeatable(node) && node.inputs().stream().allMatch(this::holdsFor);
      known.put(node.id(), holds);
    }
    return holds;
  }

  private boolean isRepeatable(PlanNode node) {
    return switch (node) {
      case PlanNode.Receive receive ->
          holdsFor(Objects.requireNonNull(stages.get(receive.fragment())).fragment().root());
      case PlanNode.Scan scan -> areStable(List.of(scan.filter()));
      case PlanNode.Filter filter -> areStable(List.of(filter.condition()));
      case PlanNode.Project project -> areStable(project.expressions());
      case PlanNode.Join join -> areStable(List.of(join.residual(), join.test()));
      case PlanNode.Values values -> values.rows().stream().allMatch(Repeatability::areStable);
      case PlanNode.Aggregate aggregate ->
          aggregate.calls().stream().allMatch(Repeatability::ignoresOrder);
      case PlanNode.Append _, PlanNode.Shared _ -> true;
      case PlanNode _ -> false;
    };
  }

  private static boolean areStable(List<Expr> expressions) {
    return expressions.stream().noneMatch(Effects::isVolatile);
  }

  /** The last digits of a floating-point sum depend on the order of its terms. */
  private static boolean ignoresOrder(AggregateCall call) {
    return ORDERLESS_AGGREGATES.contains(call.function().name())
        && call.type().representation() != Representation.DOUBLE;
  }
}
