package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowCall;
import dev.gannet.core.plan.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The calls of one query level that share a partitioning and an order. */
final class WindowGroup {
  /** One key of the order. */
  record Key(Scalar value, boolean descending, boolean nullsFirst) {}

  private final Equivalence equivalence;
  private final List<Scalar> operands = new ArrayList<>();
  private final List<Integer> partition;
  private final List<SortKey> order;
  private final List<WindowCall> calls = new ArrayList<>();
  private final List<Variable> values = new ArrayList<>();

  WindowGroup(Equivalence equivalence, List<Scalar> partitionBy, List<Key> orderBy) {
    this.equivalence = equivalence;
    partition = partitionBy.stream().map(key -> operand(Scalars.unpadded(key))).toList();
    order =
        orderBy.stream()
            .map(
                key ->
                    new SortKey(
                        operand(Scalars.unpadded(key.value())), key.descending(), key.nullsFirst()))
            .toList();
  }

  /** Whether it sorts as a group that has no calls yet does. */
  boolean sortsLike(WindowGroup other) {
    int keys = other.operands.size();
    return partition.equals(other.partition)
        && order.equals(other.order)
        && equivalence.same(operands.subList(0, keys), other.operands);
  }

  /** The index of an operand, which is added if it is new. */
  int operand(Scalar value) {
    for (int i = 0; i < operands.size(); i++) {
      if (equivalence.same(operands.get(i), value)) {
        return i;
      }
    }
    return newOperand(value);
  }

  /** The index of an operand that is computed on its own, as a volatile one must be. */
  int newOperand(Scalar value) {
    operands.add(value);
    return operands.size() - 1;
  }

  /** Adds a call unless it is there, and gives its variable. */
  Variable add(WindowCall call, Pass pass) {
    if (!calls.contains(call)) {
      calls.add(call);
      values.add(pass.variable(call.function().name(), call.type()));
    }
    return values.get(calls.indexOf(call));
  }

  /** Adds the calls' columns. The operands are rewritten first. */
  Relation over(Relation input, UnaryOperator<Scalar> rewrite) {
    List<Scalar> rewritten = operands.stream().map(rewrite).toList();
    return calls.isEmpty()
        ? input
        : new Relation.Window(
            input,
            rewritten,
            new WindowSpec(partition, order, List.copyOf(calls)),
            List.copyOf(values));
  }
}
