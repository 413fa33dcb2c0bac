package dev.gannet.functions.set;

import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.NUMERIC;
import static dev.gannet.core.type.TypeKind.TIMESTAMP;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;

/** Declares {@code generate_series}, and the checks of row counts that plans compute per row. */
public final class SetFunctions {
  public static final String SERIES = "generate_series";

  /** Gives a LIMIT's count, or fails if it is negative. */
  public static final Signature CHECK_LIMIT = Signature.of("$limit", INT8);

  /** Gives an OFFSET's count, or fails if it is negative. */
  public static final Signature CHECK_OFFSET = Signature.of("$offset", INT8);

  private SetFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    series(registry, INT4, (_, _) -> new IntegerSeries());
    series(registry, INT8, (_, _) -> new IntegerSeries());
    series(registry, NUMERIC, (_, _) -> new SteppedSeries());
    SetKernel.Factory times = (_, _) -> new SteppedSeries();
    registry.add(
        SetFunction.of(Signature.of(SERIES, TIMESTAMP, TIMESTAMP, INTERVAL), TIMESTAMP, times));
    TypeKind instant = TypeKind.TIMESTAMPTZ;
    registry.add(
        SetFunction.of(Signature.of(SERIES, instant, instant, INTERVAL), instant, times)
            .withZone());
    registry.add(
        SetFunction.of(
            Signature.of(SERIES, instant, instant, INTERVAL, TypeKind.TEXT), instant, times));
    Sampling.register(registry);
    registry.scalar(CHECK_LIMIT.name()).method(SetFunctions.class, "checkLimit", INT8, INT8);
    registry.scalar(CHECK_OFFSET.name()).method(SetFunctions.class, "checkOffset", INT8, INT8);
  }

  private static void series(
      FunctionRegistry.Builder registry, TypeKind kind, SetKernel.Factory kernel) {
    registry.add(SetFunction.of(Signature.of(SERIES, kind, kind), kind, kernel));
    registry.add(SetFunction.of(Signature.of(SERIES, kind, kind, kind), kind, kernel));
  }

  public static long checkLimit(long rows) {
    if (rows < 0) {
      throw SqlError.of(SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, "LIMIT must not be negative");
    }
    return rows;
  }

  public static long checkOffset(long rows) {
    if (rows < 0) {
      throw SqlError.of(
          SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE, "OFFSET must not be negative");
    }
    return rows;
  }

  static SqlError zeroStep() {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
  }
}
