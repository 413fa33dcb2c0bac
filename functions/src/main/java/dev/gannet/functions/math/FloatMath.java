package dev.gannet.functions.math;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import java.util.concurrent.ThreadLocalRandom;

/** Functions of doubles. Where C gives NaN, or leaves the range, PostgreSQL raises an error. */
final class FloatMath {
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;

  private FloatMath() {}

  static double round(double value) {
    return Math.rint(value);
  }

  static double trunc(double value) {
    return value >= 0 ? Math.floor(value) : Math.ceil(value);
  }

  static double ceil(double value) {
    return Math.ceil(value);
  }

  static double floor(double value) {
    return Math.floor(value);
  }

  static double sign(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : 0;
  }

  static double sqrt(double value) {
    MathErrors.checkSquareRoot(value);
    return Math.sqrt(value);
  }

  static double cbrt(double value) {
    return Math.cbrt(value);
  }

  static double power(double base, double exponent) {
    MathErrors.checkPower(base, exponent, Math.floor(exponent) < exponent);
    // Java has NaN for these, and C has 1.
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1;
    }
    double result = Math.pow(base, exponent);
    return Double.isFinite(exponent) ? inRange(result, base) : result;
  }

  static double exp(double value) {
    return inRange(Math.exp(value), value);
  }

  /** A finite argument other than zero must give a result of the same kind. */
  private static double inRange(double result, double argument) {
    if (Double.isInfinite(result) && Double.isFinite(argument)) {
      throw ArithmeticErrors.floatOverflow();
    } else if (result == 0 && argument != 0 && Double.isFinite(argument)) {
      throw ArithmeticErrors.floatUnderflow();
    }
    return result;
  }

  static double ln(double value) {
    MathErrors.checkLogarithm(value);
    return Math.log(value);
  }

  static double log10(double value) {
    MathErrors.checkLogarithm(value);
    return Math.log10(value);
  }

  static double pi() {
    return Math.PI;
  }

  static double degrees(double radians) {
    return inRange(radians / RADIANS_PER_DEGREE, radians);
  }

  static double radians(double degrees) {
    return inRange(degrees * RADIANS_PER_DEGREE, degrees);
  }

  static double sin(double value) {
    return inDomain(Math.sin(value), value);
  }

  static double cos(double value) {
    return inDomain(Math.cos(value), value);
  }

  static double tan(double value) {
    return inDomain(Math.tan(value), value);
  }

  static double cot(double value) {
    return 1 / tan(value);
  }

  static double asin(double value) {
    return inDomain(Math.asin(value), value);
  }

  static double acos(double value) {
    return inDomain(Math.acos(value), value);
  }

  static double inDomain(double result, double argument) {
    if (Double.isNaN(result) && !Double.isNaN(argument)) {
      throw SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "input is out of range");
    }
    return result;
  }

  static double atan(double value) {
    return Math.atan(value);
  }

  static double atan2(double y, double x) {
    return Math.atan2(y, x);
  }

  static double sinh(double value) {
    return Math.sinh(value);
  }

  static double cosh(double value) {
    return Math.cosh(value);
  }

  static double tanh(double value) {
    return Math.tanh(value);
  }

  static double random() {
    return ThreadLocalRandom.current().nextDouble();
  }

  static double asinh(double value) {
    double size = Math.abs(value);
    return Math.copySign(
        size > 0x1p28
            ? Math.log(size) + Math.log(2)
            : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size))),
        value);
  }

  static double acosh(double value) {
    double above = value - 1;
    return inDomain(
        value < 1
            ? Double.NaN
            : value > 0x1p28
                ? Math.log(value) + Math.log(2)
                : Math.log1p(above + Math.sqrt(2 * above + above * above)),
        value);
  }

  static double atanh(double value) {
    double size = Math.abs(value);
    return inDomain(
        size > 1 ? Double.NaN : Math.copySign(Math.log1p(2 * size / (1 - size)) / 2, value), value);
  }
}
