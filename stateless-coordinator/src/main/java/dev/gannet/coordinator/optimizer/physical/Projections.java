package dev.gannet.coordinator.optimizer.physical;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds projections, or does without where the operator below can choose its own outputs. */
final class Projections {
  private Projections() {}

  /** An operator that gives exactly these expressions over another's output. */
  static PlanNode select(PlanNotes notes, PlanNode input, List<Expr> expressions) {
    List<SqlType> types = input.types();
    List<Integer> picks = new ArrayList<>();
    for (Expr expression : expressions) {
      if (expression instanceof Expr.Column(int index, SqlType type)
          && type.equals(types.get(index))) {
        picks.add(index);
      }
    }
    if (picks.size() == expressions.size() && Set.copyOf(picks).size() == picks.size()) {
      if (picks.equals(IntStream.range(0, types.size()).boxed().toList())) {
        return input;
      }
      if (input instanceof PlanNode.Scan scan) {
        return new PlanNode.Scan(
            scan.id(), scan.table(), scan.columns(), scan.filter(), pick(scan.outputs(), picks));
      }
      if (input instanceof PlanNode.Project project) {
        return new PlanNode.Project(
            project.id(), project.input(), pick(project.expressions(), picks));
      }
      if (input instanceof PlanNode.Join join) {
        return new PlanNode.Join(
            join.id(),
            join.kind(),
            join.probe(),
            join.build(),
            join.keys(),
            join.residual(),
            join.test(),
            pick(join.outputs(), picks),
            pick(types, picks));
      }
    }
    return new PlanNode.Project(notes.newIdAbove(input), input, expressions);
  }

  /**
   * An operator with a column for each of some expressions of the algebra, and no other columns.
   *
   * @param positions for each expression, its column
   */
  record Computed(PlanNode node, List<Integer> positions) {}

  /** Computes expressions, equal ones once unless they are volatile. */
  static Computed compute(PlanNotes notes, Lowered input, List<? extends Expr> expressions) {
    List<Expr> columns = new ArrayList<>();
    Map<Expr, Integer> known = new HashMap<>();
    List<Integer> positions = new ArrayList<>();
    for (Expr expression : expressions) {
      Expr resolved = input.resolve(expression);
      if (!known.containsKey(resolved) || Effects.isVolatile(resolved)) {
        known.put(resolved, columns.size());
        columns.add(resolved);
      }
      positions.add(requireNonNull(known.get(resolved)));
    }
    if (columns.size() == input.node().types().size()
        && columns.stream().allMatch(Expr.Column.class::isInstance)) {
      return new Computed(
          input.node(),
          positions.stream().map(i -> ((Expr.Column) columns.get(i)).index()).toList());
    }
    return new Computed(select(notes, input.node(), columns), positions);
  }

  /** Gives each column its value, and no other columns. */
  static Lowered assign(PlanNotes notes, Lowered input, List<Rel.Assignment> assignments) {
    Computed computed = compute(notes, input, Rel.Assignment.values(assignments));
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < assignments.size(); i++) {
      positions.put(assignments.get(i).column().index(), computed.positions().get(i));
    }
    return new Lowered(computed.node(), positions);
  }

  private static <T> List<T> pick(List<T> items, List<Integer> positions) {
    return positions.stream().map(items::get).toList();
  }
}
