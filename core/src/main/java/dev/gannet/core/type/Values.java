package dev.gannet.core.type;

import dev.gannet.core.error.SqlError;

/** SQL's order on single values. */
public final class Values {
  private Values() {}

  /** Compares two values of one type. Padding, where the type holds it, is the caller's to cut. */
  public static int compare(Object left, Object right) {
    return switch (left) {
      case Long value -> value.compareTo((Long) right);
      case Double value -> compareDoubles(value, (Double) right);
      case Bytes value -> value.compareTo((Bytes) right);
      case Numeric value -> value.compareTo((Numeric) right);
      case Interval value -> value.compareTo((Interval) right);
      default -> throw SqlError.internal("not a SQL value: %s", left.getClass());
    };
  }

  /** PostgreSQL's order on floats: the two zeros are equal, and NaN equals itself, above all. */
  public static int compareDoubles(double left, double right) {
    return Double.compare(left + 0.0, right + 0.0);
  }
}
