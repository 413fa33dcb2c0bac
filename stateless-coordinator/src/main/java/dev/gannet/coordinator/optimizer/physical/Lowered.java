package dev.gannet.coordinator.optimizer.physical;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An operator, and where it gives the algebra's columns.
 *
 * @param positions by column id
 */
record Lowered(PlanNode node, Map<Integer, Integer> positions) {
  /** An operator that gives these columns in this order. */
  static Lowered of(PlanNode node, List<Expr.Column> columns) {
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      positions.put(columns.get(i).index(), i);
    }
    return new Lowered(node, positions);
  }

  int position(int id) {
    Integer position = positions.get(id);
    if (position == null) {
      throw SqlError.internal("plan reads column %d where it is not available", id);
    }
    return position;
  }

  /** An expression of the algebra, as one over the operator's output. */
  Expr resolve(Expr expression) {
    return expression.remap(this::position);
  }

  /** Another operator with the same columns. */
  Lowered with(PlanNode other) {
    return new Lowered(other, positions);
  }

  /** Another operator, which gives further columns after this one's. */
  Lowered extended(PlanNode other, List<Expr.Column> added) {
    Map<Integer, Integer> all = new HashMap<>(positions);
    int width = node.types().size();
    for (int i = 0; i < added.size(); i++) {
      all.put(added.get(i).index(), width + i);
    }
    return new Lowered(other, all);
  }
}
