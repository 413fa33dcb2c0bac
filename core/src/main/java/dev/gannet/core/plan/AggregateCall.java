package dev.gannet.core.plan;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import java.util.List;

/**
 * One aggregate over input columns.
 *
 * @param arguments those of the function, then any that only order the rows or tell them apart
 * @param order the order to add rows in, by indexes into the arguments; empty if any will do
 * @param filterColumn the boolean column that picks the rows, or {@link #NO_FILTER}
 */
public record AggregateCall(
    Signature function,
    List<Integer> arguments,
    boolean distinct,
    List<SortKey> order,
    int filterColumn,
    SqlType type) {
  public static final int NO_FILTER = -1;

  public AggregateCall(
      Signature function,
      List<Integer> arguments,
      boolean distinct,
      int filterColumn,
      SqlType type) {
    this(function, arguments, distinct, List.of(), filterColumn, type);
  }

  /** Whether it can be computed from partial states. */
  public boolean splits() {
    return !distinct && order.isEmpty();
  }
}
