package dev.gannet.functions.arithmetic;

import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;

/** Integers of every width are computed in 64 bits, then held to the range of their type. */
public final class IntegerArithmetic {
  private IntegerArithmetic() {}

  static Vector exact(
      ExactOperation operation,
      LongOperand left,
      LongOperand right,
      TypeKind result,
      int rows,
      Scratch scratch) {
    LongOperand values = operation.apply(left, right, rows, scratch);
    if (values == null) {
      throw ArithmeticErrors.outOfRange(result);
    }
    return fit(values.toVector(rows, scratch), result);
  }

  /** The same values, or an error if one is beyond an integer type. */
  public static LongVector fit(LongVector values, TypeKind kind) {
    long max = -1L >>> (Long.SIZE - Byte.SIZE * kind.wireLength() + 1);
    if (values.min() >= ~max && values.max() <= max) {
      return values;
    }
    LongVector measured = values.measured();
    if (measured.min() < ~max || measured.max() > max) {
      throw ArithmeticErrors.outOfRange(kind);
    }
    return measured;
  }

  /** Holds the results of a 64-bit kernel to a type. */
  static Kernel fitting(Kernel kernel, TypeKind kind) {
    return (arguments, rows, scratch) ->
        fit((LongVector) kernel.apply(arguments, rows, scratch), kind);
  }

  static Kernel divideKernel() {
    return MethodKernel.of(IntegerArithmetic.class, "divide");
  }

  static Kernel moduloKernel() {
    return MethodKernel.of(IntegerArithmetic.class, "modulo");
  }

  static Kernel absKernel() {
    return MethodKernel.of(IntegerArithmetic.class, "abs");
  }

  static long divide(long left, long right) {
    if (right == 0) {
      throw ArithmeticErrors.divisionByZero();
    } else if (right == -1 && left == Long.MIN_VALUE) {
      throw ArithmeticErrors.outOfRange(TypeKind.INT8);
    }
    return left / right;
  }

  static long modulo(long left, long right) {
    if (right == 0) {
      throw ArithmeticErrors.divisionByZero();
    }
    return left % right;
  }

  static long abs(long value) {
    if (value == Long.MIN_VALUE) {
      throw ArithmeticErrors.outOfRange(TypeKind.INT8);
    }
    return Math.abs(value);
  }
}
