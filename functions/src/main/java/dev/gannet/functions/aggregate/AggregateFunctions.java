package dev.gannet.functions.aggregate;

import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.BPCHAR;
import static dev.gannet.core.type.TypeKind.DATE;
import static dev.gannet.core.type.TypeKind.FLOAT4;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT2;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.NUMERIC;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TIMESTAMP;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.datetime.Intervals;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;

/** Declares the aggregates, for the types that PostgreSQL has them for. */
public final class AggregateFunctions {
  private static final List<TypeKind> EXACT_NUMBERS = List.of(INT2, INT4, INT8, NUMERIC);
  private static final List<TypeKind> FLOATS = List.of(FLOAT4, FLOAT8);

  private final FunctionRegistry.Builder registry;

  private AggregateFunctions(FunctionRegistry.Builder registry) {
    this.registry = registry;
  }

  public static void register(FunctionRegistry.Builder registry) {
    AggregateFunctions family = new AggregateFunctions(registry);
    new GeneralAggregates(registry).register();
    family.bits("bit_and", (left, right) -> left & right);
    family.bits("bit_or", (left, right) -> left | right);
    family.bits("bit_xor", (left, right) -> left ^ right);
    family.count();
    family.sum();
    family.average();
    family.extreme("min", Extreme.MIN, FloatReduction.Step.MIN);
    family.extreme("max", Extreme.MAX, FloatReduction.Step.MAX);
    family.reduction("bool_and", BOOL, BOOL, () -> new LongExtreme(Extreme.MIN));
    family.reduction("every", BOOL, BOOL, () -> new LongExtreme(Extreme.MIN));
    family.reduction("bool_or", BOOL, BOOL, () -> new LongExtreme(Extreme.MAX));
    family.spread("var_pop", Spread.POPULATION_VARIANCE);
    family.spread("var_samp", Spread.SAMPLE_VARIANCE);
    family.spread("variance", Spread.SAMPLE_VARIANCE);
    family.spread("stddev_pop", Spread.POPULATION_DEVIATION);
    family.spread("stddev_samp", Spread.SAMPLE_DEVIATION);
    family.spread("stddev", Spread.SAMPLE_DEVIATION);
  }

  private void bits(String name, LongBinaryOperator combine) {
    for (TypeKind kind : List.of(INT2, INT4, INT8)) {
      reduction(name, kind, kind, () -> new BitReduction(combine));
    }
  }

  private void count() {
    add(Signature.of("count"), INT8, List.of(SqlType.INT8), Count::new);
    reduction("count", TypeKind.UNKNOWN, INT8, Count::new);
  }

  private void sum() {
    for (TypeKind kind : EXACT_NUMBERS) {
      TypeKind result = kind == INT2 || kind == INT4 ? INT8 : NUMERIC;
      reduction("sum", kind, result, () -> new ExactSum(result));
    }
    reduction("sum", FLOAT4, FLOAT4, () -> new FloatReduction(FloatReduction.Step.SUM4));
    reduction("sum", FLOAT8, FLOAT8, () -> new FloatReduction(FloatReduction.Step.SUM8));
    reduction("sum", INTERVAL, INTERVAL, AggregateFunctions::intervalSum);
  }

  private static Reduction intervalSum() {
    return new ObjectReduction<>(SqlType.INTERVAL, Interval.class, Intervals::add);
  }

  private void average() {
    EXACT_NUMBERS.forEach(kind -> average(kind, NUMERIC, Average::ofExactNumbers));
    FLOATS.forEach(kind -> average(kind, FLOAT8, Average::ofFloats));
    average(INTERVAL, INTERVAL, () -> Average.ofIntervals(intervalSum()));
  }

  private void average(TypeKind argument, TypeKind result, Supplier<Accumulator> accumulators) {
    List<SqlType> state = List.of(SqlType.of(result), SqlType.INT8);
    add(Signature.of("avg", argument), result, state, accumulators);
  }

  private void extreme(String name, Extreme extreme, FloatReduction.Step step) {
    for (TypeKind kind :
        List.of(
            INT2,
            INT4,
            INT8,
            TypeKind.OID,
            DATE,
            TypeKind.TIME,
            TypeKind.TIMETZ,
            TIMESTAMP,
            TypeKind.TIMESTAMPTZ)) {
      reduction(name, kind, kind, () -> new LongExtreme(extreme));
    }
    FLOATS.forEach(kind -> reduction(name, kind, kind, () -> new FloatReduction(step)));
    reduction(name, NUMERIC, NUMERIC, () -> new NumericExtreme(extreme));
    for (TypeKind kind : List.of(TEXT, TypeKind.BYTEA)) {
      reduction(name, kind, kind, () -> new TextExtreme(extreme, false));
    }
    reduction(
        name,
        INTERVAL,
        INTERVAL,
        () -> ObjectReduction.extreme(SqlType.INTERVAL, Interval.class, extreme));
    registry.add(
        new AggregateFunction(
            Signature.of(name, BPCHAR),
            BPCHAR,
            /* keepsArgumentType= */ true,
            AggregateFunction.Order.IGNORED,
            _ -> List.of(SqlType.BPCHAR),
            (_, _) -> new TextExtreme(extreme, true)));
  }

  private void spread(String name, Spread spread) {
    for (TypeKind kind : EXACT_NUMBERS) {
      add(Signature.of(name, kind), NUMERIC, ExactSpread.STATE, () -> new ExactSpread(spread));
    }
    for (TypeKind kind : FLOATS) {
      add(Signature.of(name, kind), FLOAT8, FloatSpread.STATE, () -> new FloatSpread(spread));
    }
  }

  /** Declares an aggregate whose one state column has the type of its result. */
  private void reduction(
      String name, TypeKind argument, TypeKind result, Supplier<Accumulator> accumulators) {
    add(Signature.of(name, argument), result, List.of(SqlType.of(result)), accumulators);
  }

  private void add(
      Signature signature,
      TypeKind result,
      List<SqlType> state,
      Supplier<Accumulator> accumulators) {
    registry.add(
        new AggregateFunction(
            signature,
            result,
            /* keepsArgumentType= */ false,
            AggregateFunction.Order.IGNORED,
            _ -> state,
            (_, _) -> accumulators.get()));
  }
}
