package dev.gannet.functions.datetime;

import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.DATE;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.NUMERIC;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TIME;
import static dev.gannet.core.type.TypeKind.TIMESTAMP;
import static dev.gannet.core.type.TypeKind.TIMESTAMPTZ;
import static dev.gannet.core.type.TypeKind.TIMETZ;

import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarEntry;
import dev.gannet.functions.registry.Volatility;
import java.util.List;

/** Declares the functions and operators on times of day and on timestamps with time zone. */
final class ZonedFunctions {
  private ZonedFunctions() {}

  static void register(FunctionRegistry.Builder registry) {
    times(registry);
    instants(registry);
    fields(registry);
    periods(registry);
    registry
        .scalar("timezone")
        .method(Instants.class, "localIn", TIMESTAMP, TEXT, TIMESTAMPTZ)
        .method(Instants.class, "instantIn", TIMESTAMPTZ, TEXT, TIMESTAMP)
        .method(Instants.class, "timeIn", TIMETZ, TEXT, TIMETZ)
        .method(Instants.class, "localAt", TIMESTAMP, INTERVAL, TIMESTAMPTZ)
        .method(Instants.class, "instantAt", TIMESTAMPTZ, INTERVAL, TIMESTAMP)
        .method(Instants.class, "timeAt", TIMETZ, INTERVAL, TIMETZ)
        .zoned()
        .method(Instants.class, "toTimestamp", TIMESTAMP, TIMESTAMPTZ)
        .method(Instants.class, "ofTimestamp", TIMESTAMPTZ, TIMESTAMP)
        .method(Instants.class, "timeHere", TIMETZ, TIMETZ);
  }

  private static void periods(FunctionRegistry.Builder registry) {
    registry
        .scalar("make_interval")
        .parameters("years=0", "months=0", "weeks=0", "days=0", "hours=0", "mins=0", "secs=0")
        .method(Periods.class, "make", INTERVAL, INT4, INT4, INT4, INT4, INT4, INT4, FLOAT8);
    for (TypeKind kind : List.of(TIMESTAMP, TIMESTAMPTZ)) {
      registry.scalar("date_bin").method(Periods.class, "bin", kind, INTERVAL, kind, kind);
    }
    for (TypeKind kind : List.of(TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ)) {
      ScalarEntry entry = registry.scalar("overlaps").calledOnNull();
      List<TypeKind> ends = kind == TIMETZ ? List.of(kind) : List.of(kind, INTERVAL);
      for (TypeKind first : ends) {
        for (TypeKind second : ends) {
          (kind == TIMESTAMPTZ ? entry.zoned() : entry)
              .rows(Periods::overlaps, BOOL, kind, first, kind, second);
        }
      }
    }
  }

  private static void times(FunctionRegistry.Builder registry) {
    ScalarEntry plus = registry.scalar("+");
    DateTimeFunctions.eitherOrder(plus, Times.class, "plus", TIME, TIME, INTERVAL);
    DateTimeFunctions.eitherOrder(plus, Times.class, "zonedPlus", TIMETZ, TIMETZ, INTERVAL);
    DateTimeFunctions.eitherOrder(plus, Times.class, "onDate", TIMESTAMP, DATE, TIME);
    DateTimeFunctions.eitherOrder(plus, Times.class, "zonedOnDate", TIMESTAMPTZ, DATE, TIMETZ);
    registry
        .scalar("-")
        .method(Times.class, "minus", TIME, TIME, INTERVAL)
        .method(Times.class, "zonedMinus", TIMETZ, TIMETZ, INTERVAL)
        .method(Times.class, "difference", INTERVAL, TIME, TIME);
    registry.scalar("make_time").method(Times.class, "make", TIME, INT4, INT4, FLOAT8);
  }

  private static void instants(FunctionRegistry.Builder registry) {
    registry
        .scalar("+")
        .zoned()
        .method(Instants.class, "plus", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL)
        .method(Instants.class, "addedTo", TIMESTAMPTZ, INTERVAL, TIMESTAMPTZ);
    registry
        .scalar("-")
        .method(DateArithmetic.class, "timestampMinusTimestamp", INTERVAL, TIMESTAMPTZ, TIMESTAMPTZ)
        .zoned()
        .method(Instants.class, "minus", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL);
    registry
        .scalar("date_add")
        .method(Instants.class, "plusIn", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL, TEXT)
        .zoned()
        .method(Instants.class, "plus", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL);
    registry
        .scalar("date_subtract")
        .method(Instants.class, "minusIn", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL, TEXT)
        .zoned()
        .method(Instants.class, "minus", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL);
    registry
        .scalar("age")
        .zoned()
        .method(Instants.class, "age", INTERVAL, TIMESTAMPTZ, TIMESTAMPTZ);
    registry
        .scalar("isfinite")
        .neverFails()
        .method(Timestamps.class, "isFinite", BOOL, TIMESTAMPTZ);
    registry
        .scalar("make_timestamptz")
        .method(Instants.class, "makeIn", TIMESTAMPTZ, INT4, INT4, INT4, INT4, INT4, FLOAT8, TEXT)
        .zoned()
        .method(Instants.class, "make", TIMESTAMPTZ, INT4, INT4, INT4, INT4, INT4, FLOAT8);
    registry.scalar("to_timestamp").method(Instants.class, "ofEpoch", TIMESTAMPTZ, FLOAT8);
    registry
        .scalar("clock_timestamp")
        .volatility(Volatility.VOLATILE)
        .neverFails()
        .method(Timestamps.class, "clock", TIMESTAMPTZ);
  }

  private static void fields(FunctionRegistry.Builder registry) {
    registry
        .scalar("extract")
        .method(ZonedExtraction.class, "extractTime", NUMERIC, TEXT, TIME)
        .method(ZonedExtraction.class, "extractZonedTime", NUMERIC, TEXT, TIMETZ)
        .zoned()
        .kernel(
            (arguments, _) -> ZonedExtraction.extractKernel(arguments), NUMERIC, TEXT, TIMESTAMPTZ);
    registry
        .scalar("date_part")
        .method(ZonedExtraction.class, "partOfTime", FLOAT8, TEXT, TIME)
        .method(ZonedExtraction.class, "partOfZonedTime", FLOAT8, TEXT, TIMETZ)
        .zoned()
        .method(ZonedExtraction.class, "partOfInstant", FLOAT8, TEXT, TIMESTAMPTZ);
    registry
        .scalar("date_trunc")
        .method(Instants.class, "truncateIn", TIMESTAMPTZ, TEXT, TIMESTAMPTZ, TEXT)
        .zoned()
        .kernel(
            (arguments, _) -> ZonedExtraction.truncateKernel(arguments),
            TIMESTAMPTZ,
            TEXT,
            TIMESTAMPTZ);
  }
}
