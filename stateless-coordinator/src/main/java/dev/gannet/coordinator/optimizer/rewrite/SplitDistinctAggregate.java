package dev.gannet.coordinator.optimizer.rewrite;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Removes duplicates by a grouping of their own, when all aggregates are DISTINCT over the same
 * arguments. Both steps can then be split over executors, which a DISTINCT aggregate cannot.
 */
public final class SplitDistinctAggregate {
  private SplitDistinctAggregate() {}

  public static Rel apply(Workspace workspace, Rel rel) {
    Rel rewritten = rel.mapInputs(input -> apply(workspace, input));
    if (!(rewritten instanceof Rel.Aggregate aggregate) || !applies(aggregate)) {
      return rewritten;
    }
    Map<Expr, Assignment> distinct = new LinkedHashMap<>();
    UnaryOperator<Expr> grouped =
        value -> distinct.computeIfAbsent(value, workspace::assign).column();
    List<Assignment> keys = aggregate.keys().stream().map(key -> key.map(grouped)).toList();
    List<Rel.Measure> measures = new ArrayList<>();
    for (Rel.Measure measure : aggregate.measures()) {
      List<Expr> arguments = measure.arguments().stream().map(grouped).toList();
      measures.add(
          new Rel.Measure(
              measure.column(), measure.function(), arguments, false, Expr.Literal.TRUE));
    }
    return new Rel.Aggregate(
        new Rel.Aggregate(aggregate.input(), List.copyOf(distinct.values()), List.of()),
        keys,
        measures);
  }

  private static boolean applies(Rel.Aggregate aggregate) {
    List<Rel.Measure> measures = aggregate.measures();
    return !measures.isEmpty()
        && !aggregate.isVolatile()
        && measures.stream()
            .allMatch(
                measure ->
                    measure.distinct()
                        && measure.order().isEmpty()
                        && measure.filter().equals(Expr.Literal.TRUE)
                        && measure.arguments().equals(measures.getFirst().arguments()));
  }
}
