package dev.gannet.core.plan;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import java.util.List;

/**
 * One aggregate over input columns.
 *
 * @param filterColumn the boolean column that picks the rows, or {@link #NO_FILTER}
 */
public record AggregateCall(
    Signature function, List<Integer> arguments, boolean distinct, int filterColumn, SqlType type) {
  public static final int NO_FILTER = -1;
}
