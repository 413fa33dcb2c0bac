package dev.gannet.core.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;

/** The calls that share a partitioning and an order, and so one sort. */
public record WindowSpec(List<Integer> partition, List<SortKey> order, List<WindowCall> calls) {
  /** The same, reading column {@code columns(i)} where it read column {@code i}. */
  public WindowSpec remap(IntUnaryOperator columns) {
    return new WindowSpec(
        partition.stream().map(columns::applyAsInt).distinct().toList(),
        order.stream().map(key -> key.on(columns.applyAsInt(key.column()))).toList(),
        calls.stream().map(call -> call.remap(columns)).toList());
  }
}
