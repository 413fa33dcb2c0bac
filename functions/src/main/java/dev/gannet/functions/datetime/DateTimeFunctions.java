package dev.gannet.functions.datetime;

import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.DATE;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.NUMERIC;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TIMESTAMP;

import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.KernelFactory;
import dev.gannet.functions.kernel.MethodKernel;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarEntry;

/** Declares the functions and operators on dates, timestamps and intervals. */
public final class DateTimeFunctions {
  private DateTimeFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    operators(registry);
    fields(registry);
    ZonedFunctions.register(registry);
    registry.scalar("age").method(DateArithmetic.class, "age", INTERVAL, TIMESTAMP, TIMESTAMP);
    registry.scalar("make_date").method(DateArithmetic.class, "makeDate", DATE, INT4, INT4, INT4);
    registry
        .scalar("make_timestamp")
        .method(
            DateArithmetic.class, "makeTimestamp", TIMESTAMP, INT4, INT4, INT4, INT4, INT4, FLOAT8);
    registry.scalar("justify_hours").method(Intervals.class, "justifyHours", INTERVAL, INTERVAL);
    registry.scalar("justify_days").method(Intervals.class, "justifyDays", INTERVAL, INTERVAL);
    registry.scalar("justify_interval").method(Intervals.class, "justify", INTERVAL, INTERVAL);
    registry
        .scalar("isfinite")
        .neverFails()
        .method(Dates.class, "isFinite", BOOL, DATE)
        .method(Timestamps.class, "isFinite", BOOL, TIMESTAMP)
        .method(Intervals.class, "isFinite", BOOL, INTERVAL);
  }

  private static void operators(FunctionRegistry.Builder registry) {
    ScalarEntry plus =
        registry.scalar("+").method(Intervals.class, "add", INTERVAL, INTERVAL, INTERVAL);
    eitherOrder(plus, DateArithmetic.class, "datePlusDays", DATE, DATE, INT4);
    eitherOrder(plus, DateArithmetic.class, "datePlusInterval", TIMESTAMP, DATE, INTERVAL);
    eitherOrder(
        plus, DateArithmetic.class, "timestampPlusInterval", TIMESTAMP, TIMESTAMP, INTERVAL);
    registry
        .scalar("-")
        .method(DateArithmetic.class, "dateMinusDays", DATE, DATE, INT4)
        .method(DateArithmetic.class, "dateMinusDate", INT4, DATE, DATE)
        .method(DateArithmetic.class, "dateMinusInterval", TIMESTAMP, DATE, INTERVAL)
        .method(DateArithmetic.class, "timestampMinusInterval", TIMESTAMP, TIMESTAMP, INTERVAL)
        .method(DateArithmetic.class, "timestampMinusTimestamp", INTERVAL, TIMESTAMP, TIMESTAMP)
        .method(Intervals.class, "subtract", INTERVAL, INTERVAL, INTERVAL)
        .method(Intervals.class, "negate", INTERVAL, INTERVAL);
    eitherOrder(registry.scalar("*"), Intervals.class, "multiply", INTERVAL, INTERVAL, FLOAT8);
    registry.scalar("/").method(Intervals.class, "divide", INTERVAL, INTERVAL, FLOAT8);
  }

  static void eitherOrder(
      ScalarEntry entry,
      Class<?> owner,
      String methodName,
      TypeKind result,
      TypeKind left,
      TypeKind right) {
    KernelFactory swapped =
        (_, _) -> {
          Kernel kernel = MethodKernel.of(owner, methodName);
          return (arguments, rows, scratch) ->
              kernel.apply(new Vector[] {arguments[1], arguments[0]}, rows, scratch);
        };
    entry.method(owner, methodName, result, left, right).kernel(swapped, result, right, left);
  }

  private static void fields(FunctionRegistry.Builder registry) {
    registry
        .scalar("extract")
        .kernel((arguments, _) -> Extraction.extractKernel(arguments, DATE), NUMERIC, TEXT, DATE)
        .kernel(
            (arguments, _) -> Extraction.extractKernel(arguments, TIMESTAMP),
            NUMERIC,
            TEXT,
            TIMESTAMP)
        .method(Extraction.class, "extractInterval", NUMERIC, TEXT, INTERVAL);
    registry
        .scalar("date_part")
        .method(Extraction.class, "partOfDate", FLOAT8, TEXT, DATE)
        .method(Extraction.class, "partOfTimestamp", FLOAT8, TEXT, TIMESTAMP)
        .method(Extraction.class, "partOfInterval", FLOAT8, TEXT, INTERVAL);
    registry
        .scalar("date_trunc")
        .kernel((arguments, _) -> Extraction.truncateKernel(arguments), TIMESTAMP, TEXT, TIMESTAMP)
        .method(Extraction.class, "truncateInterval", INTERVAL, TEXT, INTERVAL);
  }
}
