package dev.gannet.functions.arithmetic;

import static dev.gannet.core.type.TypeKind.FLOAT4;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT2;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.NUMERIC;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.KernelFactory;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarEntry;
import java.math.RoundingMode;
import java.util.List;

/** Declares the arithmetic operators, {@code abs}, {@code mod} and the rounding of numerics. */
public final class ArithmeticFunctions {
  private static final List<TypeKind> INTEGERS = List.of(INT2, INT4, INT8);
  private static final List<String> ABS = List.of("abs", "@");
  private static final List<String> MODULO = List.of("%", "mod");

  private ArithmeticFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    exact(registry.scalar("+"), ExactOperation.ADD);
    exact(registry.scalar("-"), ExactOperation.SUBTRACT);
    exact(registry.scalar("*"), ExactOperation.MULTIPLY);
    division(registry.scalar("/"));
    floats(registry.scalar("+"), "add4", "add8");
    floats(registry.scalar("-"), "subtract4", "subtract8");
    floats(registry.scalar("*"), "multiply4", "multiply8");
    floats(registry.scalar("/"), "divide4", "divide8");
    MODULO.forEach(name -> modulo(registry.scalar(name)));
    ABS.forEach(name -> abs(registry.scalar(name)));
    minus(registry.scalar("-"));
    for (TypeKind kind : List.of(INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC)) {
      registry.scalar("+").neverFails().kernel(shared((in, _, _) -> in[0]), kind, kind);
    }
    rounding(registry);
  }

  private static void exact(ScalarEntry entry, ExactOperation operation) {
    forIntegerPairs(
        entry,
        (_, type) ->
            (in, rows, scratch) ->
                IntegerArithmetic.exact(
                    operation,
                    LongOperand.of(in[0], scratch),
                    LongOperand.of(in[1], scratch),
                    type.kind(),
                    rows,
                    scratch));
    Kernel numeric =
        (in, rows, scratch) -> NumericArithmetic.exact(operation, in[0], in[1], rows, scratch);
    entry.kernel(shared(numeric), NUMERIC, NUMERIC, NUMERIC);
  }

  private static void division(ScalarEntry entry) {
    forIntegerPairs(
        entry,
        (_, type) -> IntegerArithmetic.fitting(IntegerArithmetic.divideKernel(), type.kind()));
    Kernel numeric = (in, rows, scratch) -> NumericArithmetic.divide(in[0], in[1], rows, scratch);
    entry.kernel(shared(numeric), NUMERIC, NUMERIC, NUMERIC);
  }

  private static void forIntegerPairs(ScalarEntry entry, KernelFactory kernel) {
    for (TypeKind left : INTEGERS) {
      for (TypeKind right : INTEGERS) {
        entry.kernel(kernel, left.wireLength() > right.wireLength() ? left : right, left, right);
      }
    }
  }

  private static void floats(ScalarEntry entry, String narrow, String wide) {
    entry
        .method(FloatArithmetic.class, narrow, FLOAT4, FLOAT4, FLOAT4)
        .method(FloatArithmetic.class, wide, FLOAT8, FLOAT4, FLOAT8)
        .method(FloatArithmetic.class, wide, FLOAT8, FLOAT8, FLOAT4)
        .method(FloatArithmetic.class, wide, FLOAT8, FLOAT8, FLOAT8);
  }

  private static void modulo(ScalarEntry entry) {
    for (TypeKind kind : INTEGERS) {
      entry.kernel((_, _) -> IntegerArithmetic.moduloKernel(), kind, kind, kind);
    }
    Kernel numeric = (in, rows, scratch) -> NumericArithmetic.modulo(in[0], in[1], rows, scratch);
    entry.kernel(shared(numeric), NUMERIC, NUMERIC, NUMERIC);
  }

  private static void abs(ScalarEntry entry) {
    for (TypeKind kind : INTEGERS) {
      entry.kernel(
          (_, _) -> IntegerArithmetic.fitting(IntegerArithmetic.absKernel(), kind), kind, kind);
    }
    Kernel numeric = (in, rows, scratch) -> NumericArithmetic.abs(in[0], rows, scratch);
    entry
        .neverFails()
        .method(FloatArithmetic.class, "abs", FLOAT4, FLOAT4)
        .method(FloatArithmetic.class, "abs", FLOAT8, FLOAT8)
        .kernel(shared(numeric), NUMERIC, NUMERIC);
  }

  private static void minus(ScalarEntry entry) {
    for (TypeKind kind : INTEGERS) {
      Kernel integer =
          (in, rows, scratch) ->
              IntegerArithmetic.exact(
                  ExactOperation.SUBTRACT,
                  LongOperand.constant(0),
                  LongOperand.of(in[0], scratch),
                  kind,
                  rows,
                  scratch);
      entry.kernel(shared(integer), kind, kind);
    }
    Kernel numeric = (in, rows, scratch) -> NumericArithmetic.negate(in[0], rows, scratch);
    entry
        .neverFails()
        .method(FloatArithmetic.class, "negate", FLOAT4, FLOAT4)
        .method(FloatArithmetic.class, "negate", FLOAT8, FLOAT8)
        .kernel(shared(numeric), NUMERIC, NUMERIC);
  }

  private static void rounding(FunctionRegistry.Builder registry) {
    toInteger(registry.scalar("round"), RoundingMode.HALF_UP)
        .kernel((_, _) -> NumericRounding.kernel(RoundingMode.HALF_UP), NUMERIC, NUMERIC, INT4);
    toInteger(registry.scalar("trunc"), RoundingMode.DOWN)
        .kernel((_, _) -> NumericRounding.kernel(RoundingMode.DOWN), NUMERIC, NUMERIC, INT4);
    toInteger(registry.scalar("ceil"), RoundingMode.CEILING);
    toInteger(registry.scalar("ceiling"), RoundingMode.CEILING);
    toInteger(registry.scalar("floor"), RoundingMode.FLOOR);
    Kernel sign = (in, rows, scratch) -> NumericArithmetic.sign(in[0], rows, scratch);
    registry.scalar("sign").neverFails().kernel(shared(sign), NUMERIC, NUMERIC);
  }

  private static ScalarEntry toInteger(ScalarEntry entry, RoundingMode mode) {
    return entry.kernel(
        (_, _) -> NumericRounding.kernel(mode).withConstant(SqlType.INT4, 0L), NUMERIC, NUMERIC);
  }

  /** For a kernel without state, which every expression can use. */
  private static KernelFactory shared(Kernel kernel) {
    return (_, _) -> kernel;
  }
}
