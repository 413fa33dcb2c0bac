package dev.gannet.functions.arithmetic;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.MethodKernel;
import org.jspecify.annotations.Nullable;

/** Arithmetic on vectors of numerics. Any thread may call it. */
public final class NumericArithmetic {
  private static final FlatVector ZERO =
      ConstantVector.of(SqlType.NUMERIC, Numeric.of(0, 0), 1).value();

  private NumericArithmetic() {}

  public static Vector multiply(Vector left, Vector right, int rows, Scratch scratch) {
    return exact(ExactOperation.MULTIPLY, left, right, rows, scratch);
  }

  public static Vector divide(Vector left, Vector right, int rows, Scratch scratch) {
    Vector quotients = ScaledDivision.divide(left, right, scratch);
    return quotients != null ? quotients : onObjects("divide", rows, scratch, left, right);
  }

  static Vector negate(Vector values, int rows, Scratch scratch) {
    return exact(ExactOperation.SUBTRACT, new ConstantVector(ZERO, rows), values, rows, scratch);
  }

  static Vector exact(
      ExactOperation operation, Vector left, Vector right, int rows, Scratch scratch) {
    Vector result = narrow(operation, left, right, rows, scratch);
    if (result == null) {
      result = wide(operation, left, right, rows, scratch);
    }
    if (result != null) {
      return result;
    }
    String method =
        switch (operation) {
          case ADD -> "add";
          case SUBTRACT -> "subtract";
          case MULTIPLY -> "multiply";
        };
    return onObjects(method, rows, scratch, left, right);
  }

  private static @Nullable Vector narrow(
      ExactOperation operation, Vector left, Vector right, int rows, Scratch scratch) {
    NarrowDecimals a = NarrowDecimals.of(left, scratch);
    NarrowDecimals b = NarrowDecimals.of(right, scratch);
    if (a == null || b == null) {
      return null;
    }
    boolean product = operation == ExactOperation.MULTIPLY;
    int scale = resultScale(product, a.scale(), b.scale());
    LongOperand x = product ? a.unscaled() : a.at(scale, rows, scratch);
    LongOperand y = product ? b.unscaled() : b.at(scale, rows, scratch);
    if (x == null || y == null || scale > Decimals.MAX_SCALE) {
      return null;
    }
    LongOperand result = operation.apply(x, y, rows, scratch);
    if (result == null) {
      return null;
    }
    byte[] shown =
        displayScales(
            product, a.scale(), a.displayScales(), b.scale(), b.displayScales(), rows, scratch);
    return new Decimal64Vector(result.toVector(rows, scratch), scale, shown);
  }

  private static @Nullable Vector wide(
      ExactOperation operation, Vector left, Vector right, int rows, Scratch scratch) {
    Decimal128Vector a = WideDecimals.of(left, scratch);
    Decimal128Vector b = WideDecimals.of(right, scratch);
    if (a == null || b == null) {
      return null;
    }
    boolean product = operation == ExactOperation.MULTIPLY;
    int scale = resultScale(product, a.scale(), b.scale());
    Decimal128Vector x = product ? a : WideDecimals.at(a, scale, scratch);
    Decimal128Vector y = product ? b : WideDecimals.at(b, scale, scratch);
    if (x == null || y == null || scale > Decimals.MAX_SCALE) {
      return null;
    }
    byte[] shown =
        displayScales(
            product, a.scale(), a.displayScales(), b.scale(), b.displayScales(), rows, scratch);
    return WideDecimals.apply(operation, x, y, scale, shown, scratch);
  }

  static Vector modulo(Vector left, Vector right, int rows, Scratch scratch) {
    NarrowDecimals a = NarrowDecimals.of(left, scratch);
    NarrowDecimals b = NarrowDecimals.of(right, scratch);
    if (a != null && b != null) {
      int scale = Math.max(a.scale(), b.scale());
      LongOperand x = a.at(scale, rows, scratch);
      LongOperand y = b.at(scale, rows, scratch);
      if (x != null && y != null) {
        Vector[] integers = {x.toVector(rows, scratch), y.toVector(rows, scratch)};
        Vector rest = IntegerArithmetic.moduloKernel().apply(integers, rows, scratch);
        byte[] shown =
            displayScales(
                false, a.scale(), a.displayScales(), b.scale(), b.displayScales(), rows, scratch);
        return new Decimal64Vector((LongVector) rest, scale, shown);
      }
    }
    return onObjects("modulo", rows, scratch, left, right);
  }

  static Vector abs(Vector values, int rows, Scratch scratch) {
    if (values.flatten(scratch) instanceof Decimal64Vector narrow) {
      LongVector unscaled = narrow.unscaled().measured();
      if (unscaled.min() != Long.MIN_VALUE) {
        Vector[] integers = {unscaled};
        Vector magnitudes = IntegerArithmetic.absKernel().apply(integers, rows, scratch);
        return new Decimal64Vector((LongVector) magnitudes, narrow.scale(), narrow.displayScales());
      }
    }
    return onObjects("abs", rows, scratch, values);
  }

  static Vector sign(Vector values, int rows, Scratch scratch) {
    if (values.flatten(scratch) instanceof Decimal64Vector narrow) {
      long[] signs = scratch.longs(rows);
      for (int i = 0; i < rows; i++) {
        signs[i] = Long.signum(narrow.unscaled().values()[i]);
      }
      return new Decimal64Vector(new LongVector(signs, narrow.nulls(), rows, -1, 1), 0);
    }
    return onObjects("sign", rows, scratch, values);
  }

  private static int resultScale(boolean product, int left, int right) {
    return product ? left + right : Math.max(left, right);
  }

  private static byte @Nullable [] displayScales(
      boolean product,
      int leftScale,
      byte @Nullable [] left,
      int rightScale,
      byte @Nullable [] right,
      int rows,
      Scratch scratch) {
    if (left == null && right == null) {
      return null;
    }
    byte[] shown = scratch.bytes(rows);
    for (int i = 0; i < rows; i++) {
      int a = left == null ? leftScale : left[i];
      int b = right == null ? rightScale : right[i];
      shown[i] = (byte) resultScale(product, a, b);
    }
    return shown;
  }

  /** Runs a method of {@link Numerics} on every row. */
  static Vector onObjects(String method, int rows, Scratch scratch, Vector... arguments) {
    return MethodKernel.of(Numerics.class, method).apply(arguments, rows, scratch);
  }
}
