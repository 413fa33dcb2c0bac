package dev.gannet.coordinator.optimizer.join;

import dev.gannet.coordinator.optimizer.algebra.Equality;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.functions.evaluation.Effects;
import java.util.List;
import java.util.stream.Stream;

/**
 * Repeats a comparison with constants on each column that a join equates with the one compared:
 * {@code a.k = b.k AND a.k < 5} also gives {@code b.k < 5}. Other functions are not repeated,
 * because they may tell equal values apart.
 */
final class TransitiveFilters {
  private TransitiveFilters() {}

  static void apply(JoinGraph graph) {
    for (List<Column> set : graph.equalColumns()) {
      for (Column from : set) {
        for (Expr bound : bounds(graph, from)) {
          set.forEach(to -> repeat(graph, bound, to));
        }
      }
    }
    for (int i = 0; i < graph.inputs().size(); i++) {
      Rel.Join join = graph.inputs().get(i).attachment();
      if (join != null) {
        join.condition().conjuncts().forEach(conjunct -> repeatOnRightSide(graph, join, conjunct));
      }
    }
  }

  /** Right rows that no left row can match are of no use to any kind of attached join. */
  private static void repeatOnRightSide(JoinGraph graph, Rel.Join join, Expr conjunct) {
    List<Column> right = join.right().outputs();
    Equality.of(conjunct, side -> side instanceof Column && !right.contains(side), right::contains)
        .filter(equality -> !equality.nullsEqual())
        .ifPresent(
            equality ->
                bounds(graph, (Column) equality.left())
                    .forEach(bound -> repeat(graph, bound, (Column) equality.right())));
  }

  private static void repeat(JoinGraph graph, Expr bound, Column to) {
    Expr repeated = on(to, bound);
    if (!bounds(graph, to).contains(repeated)) {
      graph.restrict(graph.owner(to), repeated);
    }
  }

  private static List<Expr> bounds(JoinGraph graph, Column column) {
    return bounds(graph.inputs().get(graph.owner(column)).rel(), column);
  }

  /** The comparisons with constants that a relation's column is known to pass. */
  private static List<Expr> bounds(Rel rel, Column column) {
    if (rel instanceof Rel.Filter filter) {
      return Stream.concat(
              filter.condition().conjuncts().stream().filter(each -> isBound(each, column)),
              bounds(filter.input(), column).stream())
          .toList();
    }
    List<Rel.Assignment> assignments =
        rel instanceof Rel.Project project
            ? project.assignments()
            : rel instanceof Rel.Aggregate aggregate ? aggregate.keys() : List.of();
    for (Rel.Assignment assignment : assignments) {
      if (assignment.column().equals(column) && assignment.value() instanceof Column source) {
        return bounds(rel.inputs().getFirst(), source).stream()
            .map(bound -> on(column, bound))
            .toList();
      }
    }
    return List.of();
  }

  private static boolean isBound(Expr condition, Column column) {
    if (!(condition instanceof Expr.Apply apply)) {
      return false;
    }
    List<Expr> arguments = apply.arguments();
    if (apply.operator() == Form.AND || apply.operator() == Form.OR) {
      return arguments.stream().allMatch(argument -> isBound(argument, column));
    }
    return (apply.operator() instanceof Comparison || apply.operator() == Form.IN)
        && arguments.getFirst().equals(column)
        && arguments.stream()
            .skip(1)
            .allMatch(each -> Exprs.readsNoColumn(each) && !Effects.isVolatile(each));
  }

  private static Expr on(Column column, Expr bound) {
    return bound.rewrite(node -> node instanceof Column ? column : node);
  }
}
