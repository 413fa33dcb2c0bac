package dev.gannet.deploy.random;

import com.google.common.collect.ImmutableList;

/**
 * The sorts of values that random queries compute with. Arithmetic stays far from overflow, and
 * floats are exact binary fractions, so that no answer depends on the order of evaluation.
 */
enum Type {
  /** Small integers of any width. */
  INT("bigint", "0", "1", "2", "3", "4", "5", "7", "-1", "-2", "12"),
  /** Integers at the ends of their types' ranges, which are compared but not added. */
  EDGE(
      "bigint",
      "0",
      "1",
      "-1",
      "2",
      "255",
      "32768",
      "2147483647",
      "-2147483648",
      "4294967296",
      "9223372036854775807",
      "-9223372036854775808"),
  NUMERIC(
      "numeric",
      "0",
      "1",
      "1.0",
      "2.00",
      "-1.5",
      "0.25",
      "3",
      "12.125",
      "-0.001",
      "99999999999999999999.5",
      "NaN"),
  FLOAT("float8", "0", "-0", "1", "2", "0.5", "-2.25", "3", "1024", "NaN", "Infinity", "-Infinity"),
  TEXT(
      "text",
      "",
      "a",
      "a ",
      "b",
      "A",
      "ab",
      "abc",
      "%",
      "é",
      "a long value, past one word",
      "a long value, past one wore"),
  BOOL("boolean", "true", "false"),
  DATE(
      "date",
      "2000-01-01",
      "1999-12-31",
      "2000-01-02",
      "2000-02-29",
      "1970-01-01",
      "2024-03-31",
      "infinity",
      "-infinity");

  private final String sqlName;
  private final ImmutableList<String> values;

  Type(String sqlName, String... values) {
    this.sqlName = sqlName;
    this.values = ImmutableList.copyOf(values);
  }

  String cast(String value) {
    return "CAST(" + value + " AS " + sqlName + ")";
  }

  /** A value as a quoted literal. The earlier ones come more often, so that joins match. */
  String quoted(Dice dice) {
    return "'"
        + values.get(Math.min(dice.below(values.size()), dice.below(2 * values.size())))
        + "'";
  }

  String literal(Dice dice) {
    if (dice.oneIn(12)) {
      return cast("NULL");
    }
    return this == INT || this == BOOL ? "(" + dice.pick(values) + ")" : cast(quoted(dice));
  }
}
