package dev.gannet.functions.math;

import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT2;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.NUMERIC;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/** Declares the mathematical functions. */
public final class MathFunctions {
  private MathFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    floats(registry);
    floatsAndNumerics(registry);
    bits(registry);
    counting(registry);
    registry.scalar("div").method(NumericMath.class, "div", NUMERIC, NUMERIC, NUMERIC);
    registry.scalar("log").method(NumericMath.class, "log", NUMERIC, NUMERIC, NUMERIC);
    registry
        .scalar("random")
        .volatility(Volatility.VOLATILE)
        .neverFails()
        .method(FloatMath.class, "random", FLOAT8);
    registry
        .scalar("pg_sleep")
        .volatility(Volatility.VOLATILE)
        .method(MathFunctions.class, "sleep", TypeKind.VOID, FLOAT8);
  }

  private static void floats(FunctionRegistry.Builder registry) {
    for (String name :
        List.of(
            "round", "trunc", "ceil", "floor", "sign", "cbrt", "atan", "sinh", "cosh", "tanh")) {
      registry.scalar(name).neverFails().method(FloatMath.class, name, FLOAT8, FLOAT8);
    }
    for (String name :
        List.of(
            "sin", "cos", "tan", "cot", "asin", "acos", "degrees", "radians", "asinh", "acosh",
            "atanh")) {
      registry.scalar(name).method(FloatMath.class, name, FLOAT8, FLOAT8);
    }
    for (String name : List.of("sind", "cosd", "tand", "cotd", "asind", "acosd", "atand")) {
      registry.scalar(name).method(Degrees.class, name, FLOAT8, FLOAT8);
    }
    registry.scalar("atan2d").method(Degrees.class, "atan2d", FLOAT8, FLOAT8, FLOAT8);
    registry.scalar("ceiling").neverFails().method(FloatMath.class, "ceil", FLOAT8, FLOAT8);
    registry.scalar("|/").method(FloatMath.class, "sqrt", FLOAT8, FLOAT8);
    registry.scalar("||/").neverFails().method(FloatMath.class, "cbrt", FLOAT8, FLOAT8);
    registry.scalar("atan2").neverFails().method(FloatMath.class, "atan2", FLOAT8, FLOAT8, FLOAT8);
    registry.scalar("pi").neverFails().method(FloatMath.class, "pi", FLOAT8);
  }

  private static void floatsAndNumerics(FunctionRegistry.Builder registry) {
    for (String name : List.of("sqrt", "exp", "ln", "log10", "log")) {
      String methodName = name.equals("log") ? "log10" : name;
      registry
          .scalar(name)
          .method(FloatMath.class, methodName, FLOAT8, FLOAT8)
          .method(NumericMath.class, methodName, NUMERIC, NUMERIC);
    }
    for (String name : List.of("power", "pow", "^")) {
      registry
          .scalar(name)
          .method(FloatMath.class, "power", FLOAT8, FLOAT8, FLOAT8)
          .method(NumericMath.class, "power", NUMERIC, NUMERIC, NUMERIC);
    }
  }

  private static void counting(FunctionRegistry.Builder registry) {
    for (TypeKind kind : List.of(INT4, INT8)) {
      registry
          .scalar("gcd")
          .rows(_ -> row -> Counting.ofIntegers(Counting::gcd, row, kind), kind, kind, kind);
      registry
          .scalar("lcm")
          .rows(_ -> row -> Counting.ofIntegers(Counting::lcm, row, kind), kind, kind, kind);
    }
    for (String name : List.of("gcd", "lcm")) {
      registry.scalar(name).method(Counting.class, name, NUMERIC, NUMERIC, NUMERIC);
    }
    registry.scalar("factorial").method(Counting.class, "factorial", NUMERIC, INT8);
    registry.scalar("scale").method(Counting.class, "scale", INT4, NUMERIC);
    registry.scalar("min_scale").method(Counting.class, "minScale", INT4, NUMERIC);
    registry.scalar("trim_scale").method(Counting.class, "trimScale", NUMERIC, NUMERIC);
    registry
        .scalar("width_bucket")
        .method(Counting.class, "numericBucket", INT4, NUMERIC, NUMERIC, NUMERIC, INT4)
        .method(Counting.class, "floatBucket", INT4, FLOAT8, FLOAT8, FLOAT8, INT4);
    registry
        .scalar("random")
        .volatility(Volatility.VOLATILE)
        .parameters("min", "max")
        .method(Counting.class, "randomInteger", INT4, INT4, INT4)
        .method(Counting.class, "randomInteger", INT8, INT8, INT8)
        .method(Counting.class, "randomNumeric", NUMERIC, NUMERIC, NUMERIC);
    registry
        .scalar("random_normal")
        .volatility(Volatility.VOLATILE)
        .parameters("mean=0", "stddev=1")
        .method(Counting.class, "randomNormal", FLOAT8, FLOAT8, FLOAT8);
  }

  private static void bits(FunctionRegistry.Builder registry) {
    for (TypeKind kind : List.of(INT2, INT4, INT8)) {
      registry.scalar("&").neverFails().method(Bits.class, "and", kind, kind, kind);
      registry.scalar("|").neverFails().method(Bits.class, "or", kind, kind, kind);
      registry.scalar("#").neverFails().method(Bits.class, "xor", kind, kind, kind);
      registry.scalar("~").neverFails().method(Bits.class, "not", kind, kind);
      String left = "shiftLeft" + kind.wireLength();
      String right = kind == INT8 ? "shiftRight8" : "shiftRight4";
      registry.scalar("<<").neverFails().method(Bits.class, left, kind, kind, INT4);
      registry.scalar(">>").neverFails().method(Bits.class, right, kind, kind, INT4);
    }
  }

  /** Gives empty text, which is how PostgreSQL shows its {@code void}. */
  static String sleep(double seconds) {
    try {
      ForkJoinPool.managedBlock(new Sleep((long) (seconds * 1e9)));
      return "";
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      throw SqlError.of(SqlState.QUERY_CANCELED, "canceling statement due to user request")
          .causedBy(cancelled);
    }
  }

  /** Declares that its thread is blocked, so that the executor runs other queries on another. */
  private record Sleep(long nanos) implements ForkJoinPool.ManagedBlocker {
    @Override
    public boolean block() throws InterruptedException {
      TimeUnit.NANOSECONDS.sleep(nanos);
      return true;
    }

    @Override
    public boolean isReleasable() {
      return nanos <= 0;
    }
  }
}
