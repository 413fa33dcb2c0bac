package dev.gannet.benchmarks.race;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result row, in a form that does not depend on which engine gave it. */
public record Row(List<@Nullable Object> values) {
  /** Allows for the order of addition where one engine computes in floating point. */
  private static final double RELATIVE_TOLERANCE = 1e-9;

  /** Reads the row that {@code rows} is on. */
  public static Row read(ResultSet rows) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    List<@Nullable Object> values = new ArrayList<>(columns.getColumnCount());
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      Object value = rows.getObject(column);
      values.add(value == null ? null : normalize(value, columns.getColumnType(column)));
    }
    return new Row(values);
  }

  private static Object normalize(Object value, int jdbcType) {
    return switch (value) {
      case BigDecimal _, Double _ -> value;
      case Float real -> real.doubleValue();
      case BigInteger integer -> new BigDecimal(integer);
      case Number integer -> BigDecimal.valueOf(integer.longValue());
      // Only some engines pad char(n).
      case String text when jdbcType == Types.CHAR -> text.stripTrailing();
      default -> value.toString();
    };
  }

  /** Exact, except for values that either engine gave as floating-point numbers. */
  public boolean matches(Row other) {
    return values.size() == other.values.size()
        && IntStream.range(0, values.size()).allMatch(column -> matches(other, column));
  }

  boolean matches(Row other, int column) {
    Object left = values.get(column);
    Object right = other.values.get(column);
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b) == 0;
    }
    if (left instanceof Number a && right instanceof Number b) {
      double size = Math.min(Math.abs(a.doubleValue()), Math.abs(b.doubleValue()));
      return a.equals(b)
          || Math.abs(a.doubleValue() - b.doubleValue()) <= RELATIVE_TOLERANCE * size;
    }
    return Objects.equals(left, right);
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
