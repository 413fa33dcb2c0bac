package dev.gannet.functions.math;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/** The domain errors that floats and numerics share. */
final class MathErrors {
  private MathErrors() {}

  static void checkSquareRoot(double value) {
    if (value < 0) {
      throw SqlError.of(
          SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
          "cannot take square root of a negative number");
    }
  }

  static void checkLogarithm(double value) {
    if (value <= 0) {
      throw SqlError.of(
          SqlState.INVALID_ARGUMENT_FOR_LOGARITHM,
          "cannot take logarithm of %s",
          value == 0 ? "zero" : "a negative number");
    }
  }

  static void checkPower(double base, double exponent, boolean fractionalExponent) {
    if (base == 0 && exponent < 0) {
      throw SqlError.of(
          SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
          "zero raised to a negative power is undefined");
    } else if (base < 0 && fractionalExponent) {
      throw SqlError.of(
          SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
          "a negative number raised to a non-integer power yields a complex result");
    }
  }
}
