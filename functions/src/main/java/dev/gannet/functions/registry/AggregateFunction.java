package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.aggregate.Accumulator;
import java.util.List;
import java.util.function.Supplier;

/**
 * A function of many rows. {@code count(*)} is the overload of {@code count} without arguments.
 *
 * @param keepsArgumentType whether the argument is to be passed without a cast and the result has
 *     its type, modifier included: so the values of a {@code char(n)} stay without their padding
 * @param state the types of the columns that carry partial results
 */
public record AggregateFunction(
    Signature signature,
    TypeKind result,
    boolean keepsArgumentType,
    List<SqlType> state,
    Supplier<Accumulator> accumulators)
    implements SqlFunction {
  @Override
  public boolean variadic() {
    return false;
  }

  public Accumulator newAccumulator() {
    return accumulators.get();
  }
}
