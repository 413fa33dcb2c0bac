package dev.gannet.functions.aggregate;

import static dev.gannet.core.type.TypeKind.ANYELEMENT;
import static dev.gannet.core.type.TypeKind.ANYNONARRAY;
import static dev.gannet.core.type.TypeKind.ARRAY;
import static dev.gannet.core.type.TypeKind.BYTEA;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.FLOAT8_ARRAY;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.UNKNOWN;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.compare.ComparisonKeys;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.AggregateFunction.Order;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Declares the aggregates that collect, pick or relate values, rather than total them. */
final class GeneralAggregates {
  private final FunctionRegistry.Builder registry;

  GeneralAggregates(FunctionRegistry.Builder registry) {
    this.registry = registry;
  }

  void register() {
    collectors();
    json(TypeKind.JSON);
    json(TypeKind.JSONB);
    orderedSets();
    for (Regression.Statistic statistic : Regression.Statistic.values()) {
      add(
          Signature.of(statistic.name().toLowerCase(Locale.ROOT), FLOAT8, FLOAT8),
          statistic == Regression.Statistic.REGR_COUNT ? INT8 : FLOAT8,
          Order.IGNORED,
          Regression.STATE,
          (_, _) -> new Regression(statistic));
    }
    add(
        Signature.of("approx_count_distinct", UNKNOWN),
        INT8,
        Order.IGNORED,
        ApproximateCount.STATE,
        (types, _) -> new ApproximateCount(types));
    picking(Signature.of("any_value", ANYELEMENT), (_, type) -> new FirstValue(type));
    for (TypeKind kind : List.of(ARRAY, TypeKind.ENUM, TypeKind.ROW)) {
      picking(Signature.of("min", kind), (_, type) -> byKey(type, Extreme.MIN));
      picking(Signature.of("max", kind), (_, type) -> byKey(type, Extreme.MAX));
    }
  }

  private static Accumulator byKey(SqlType type, Extreme extreme) {
    Function<@Nullable Object, Bytes> keys = ComparisonKeys.ofValues(type);
    return new ObjectReduction<>(
        type,
        Bytes.class,
        (best, next) ->
            extreme.prefers(keys.apply(best).compareTo(keys.apply(next))) ? best : next);
  }

  private void collectors() {
    for (TypeKind kind : List.of(TEXT, BYTEA)) {
      add(
          Signature.of("string_agg", kind, kind),
          kind,
          Order.SHOWN,
          StringCollector.STATE,
          (_, _) -> new StringCollector());
    }
    for (TypeKind kind : List.of(ANYNONARRAY, ARRAY)) {
      add(
          Signature.of("array_agg", kind),
          ARRAY,
          Order.SHOWN,
          ArrayCollector.STATE,
          (_, _) -> new ArrayCollector(kind == ARRAY));
    }
  }

  private void json(TypeKind result) {
    for (String suffix :
        List.of(
            "_agg",
            "_agg_strict",
            "_object_agg",
            "_object_agg_strict",
            "_object_agg_unique",
            "_object_agg_unique_strict")) {
      JsonCollector.Kind kind =
          new JsonCollector.Kind(
              result == TypeKind.JSONB,
              suffix.contains("object"),
              suffix.contains("strict"),
              suffix.contains("unique"));
      Signature signature =
          new Signature(
              result.catalogName() + suffix,
              kind.object() ? List.of(UNKNOWN, UNKNOWN) : List.of(ANYELEMENT));
      add(
          signature,
          result,
          Order.SHOWN,
          JsonCollector.STATE,
          (types, _) -> new JsonCollector(kind, types));
    }
  }

  private void orderedSets() {
    orderedSet(Signature.of("mode", ANYELEMENT), ANYELEMENT, OrderedSet.Pick.MODE);
    orderedSet(
        Signature.of("percentile_disc", FLOAT8, ANYELEMENT), ANYELEMENT, OrderedSet.Pick.DISCRETE);
    orderedSet(
        Signature.of("percentile_disc", FLOAT8_ARRAY, ANYELEMENT), ARRAY, OrderedSet.Pick.DISCRETE);
    orderedSet(Signature.of("percentile_cont", FLOAT8, FLOAT8), FLOAT8, OrderedSet.Pick.CONTINUOUS);
    orderedSet(
        Signature.of("percentile_cont", FLOAT8, INTERVAL), INTERVAL, OrderedSet.Pick.CONTINUOUS);
    orderedSet(
        Signature.of("percentile_cont", FLOAT8_ARRAY, FLOAT8),
        FLOAT8_ARRAY,
        OrderedSet.Pick.CONTINUOUS);
    orderedSet(
        Signature.of("percentile_cont", FLOAT8_ARRAY, INTERVAL),
        TypeKind.INTERVAL_ARRAY,
        OrderedSet.Pick.CONTINUOUS);
  }

  private void orderedSet(Signature signature, TypeKind result, OrderedSet.Pick pick) {
    add(
        signature,
        result,
        Order.REQUIRED,
        List.of(),
        (types, type) -> new OrderedSet(pick, types, type));
  }

  /** Declares an aggregate that gives one of its values, which is also its state. */
  private void picking(Signature signature, Accumulator.Factory accumulators) {
    registry.add(
        new AggregateFunction(
            signature,
            signature.arguments().getFirst(),
            false,
            Order.IGNORED,
            List::of,
            accumulators));
  }

  private void add(
      Signature signature,
      TypeKind result,
      Order order,
      List<SqlType> state,
      Accumulator.Factory accumulators) {
    registry.add(new AggregateFunction(signature, result, false, order, _ -> state, accumulators));
  }
}
