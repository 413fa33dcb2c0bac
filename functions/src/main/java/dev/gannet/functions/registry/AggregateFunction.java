package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.aggregate.Accumulator;
import java.util.List;
import java.util.function.Function;

/**
 * A function of many rows. {@code count(*)} is the overload of {@code count} without arguments.
 *
 * @param keepsArgumentType whether the argument is to be passed without a cast and the result has
 *     its type, modifier included: so the values of a {@code char(n)} stay without their padding
 * @param state the types of the columns that carry partial results, given that of the result
 */
public record AggregateFunction(
    Signature signature,
    TypeKind result,
    boolean keepsArgumentType,
    AggregateFunction.Order order,
    Function<SqlType, List<SqlType>> state,
    Accumulator.Factory accumulators)
    implements SqlFunction {
  /** What the order of the rows means to it. */
  public enum Order {
    IGNORED,
    /** The result shows it, so with DISTINCT the rows are sorted, as in PostgreSQL. */
    SHOWN,
    /** An ordered-set aggregate: its last argument is the key of WITHIN GROUP. It has no state. */
    REQUIRED
  }

  @Override
  public boolean variadic() {
    return false;
  }

  /** Whether the name of the session's time zone follows its arguments, as writing JSON needs. */
  public boolean zoned() {
    return result == TypeKind.JSON || result == TypeKind.JSONB;
  }
}
