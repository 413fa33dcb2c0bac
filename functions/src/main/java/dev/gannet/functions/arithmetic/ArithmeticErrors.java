package dev.gannet.functions.arithmetic;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.TypeKind;

/** The errors that arithmetic on several types shares. */
public final class ArithmeticErrors {
  private ArithmeticErrors() {}

  public static SqlError divisionByZero() {
    return SqlError.of(SqlState.DIVISION_BY_ZERO, "division by zero");
  }

  /** A result beyond an integer type. */
  public static SqlError outOfRange(TypeKind kind) {
    return SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "%s out of range", kind.displayName());
  }

  public static SqlError numericOverflow() {
    return SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format");
  }

  public static SqlError floatOverflow() {
    return SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: overflow");
  }

  public static SqlError floatUnderflow() {
    return SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: underflow");
  }
}
