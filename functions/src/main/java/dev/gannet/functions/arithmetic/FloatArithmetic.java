package dev.gannet.functions.arithmetic;

/** Arithmetic on floats. Unlike in IEEE 754, leaving the finite or non-zero values is an error. */
public final class FloatArithmetic {
  private FloatArithmetic() {}

  public static double add8(double left, double right) {
    return checkOverflow(left + right, left, right);
  }

  public static double add4(double left, double right) {
    return checkOverflow((float) left + (float) right, left, right);
  }

  static double subtract8(double left, double right) {
    return checkOverflow(left - right, left, right);
  }

  static double subtract4(double left, double right) {
    return checkOverflow((float) left - (float) right, left, right);
  }

  static double multiply8(double left, double right) {
    return checkProduct(left * right, left, right);
  }

  static double multiply4(double left, double right) {
    return checkProduct((float) left * (float) right, left, right);
  }

  static double divide8(double left, double right) {
    return checkQuotient(left / right, left, right);
  }

  static double divide4(double left, double right) {
    return checkQuotient((float) left / (float) right, left, right);
  }

  static double negate(double value) {
    return -value;
  }

  static double abs(double value) {
    return Math.abs(value);
  }

  private static double checkOverflow(double result, double left, double right) {
    if (Double.isInfinite(result) && !Double.isInfinite(left) && !Double.isInfinite(right)) {
      throw ArithmeticErrors.floatOverflow();
    }
    return result;
  }

  private static double checkProduct(double result, double left, double right) {
    if (result == 0 && left != 0 && right != 0) {
      throw ArithmeticErrors.floatUnderflow();
    }
    return checkOverflow(result, left, right);
  }

  private static double checkQuotient(double result, double left, double right) {
    if (right == 0 && !Double.isNaN(left)) {
      throw ArithmeticErrors.divisionByZero();
    } else if (result == 0 && left != 0 && !Double.isInfinite(right)) {
      throw ArithmeticErrors.floatUnderflow();
    }
    return checkOverflow(result, left, right);
  }
}
