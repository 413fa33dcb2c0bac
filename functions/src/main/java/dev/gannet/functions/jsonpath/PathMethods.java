package dev.gannet.functions.jsonpath;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Folding;
import dev.gannet.functions.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that take one item that is not an array. */
final class PathMethods {
  private PathMethods() {}

  static List<Json> apply(PathNode.Method method, Json item) {
    if (method.name().equals("keyvalue")) {
      return pairs(item);
    }
    try {
      Json result = convert(method, item);
      if (result != null) {
        return List.of(result);
      }
    } catch (SqlError error) {
      throw invalid(method, item).causedBy(error);
    }
    throw invalid(method, item);
  }

  private static SqlError invalid(PathNode.Method method, Json item) {
    return SqlError.of(
        SqlState.NON_NUMERIC_SQL_JSON_ITEM,
        "jsonpath item method .%s() cannot be applied to %s",
        method.name(),
        item.isScalar() ? item.toBytes() : "an " + item.typeName());
  }

  /** The result, or null where the method does not take the item. */
  private static @Nullable Json convert(PathNode.Method method, Json item) {
    String name = method.name();
    if (item instanceof Json.Bool(boolean truth)) {
      return name.equals("boolean")
          ? item
          : name.equals("string") ? new Json.Text(Boolean.toString(truth)) : null;
    } else if (item instanceof Json.Text(String text)) {
      return switch (name) {
        case "string" -> item;
        case "boolean" ->
            new Json.Bool(cast(Bytes.of(text), SqlType.TEXT, SqlType.BOOL).equals(1L));
        case "abs", "floor", "ceiling" -> null;
        default -> number(method, Bytes.of(text), SqlType.TEXT);
      };
    } else if (item instanceof Json.Decimal(BigDecimal number)) {
      return switch (name) {
        case "string" -> new Json.Text(number.toPlainString());
        case "boolean" ->
            new Json.Bool(
                !cast(Bytes.of(number.toPlainString()), SqlType.TEXT, SqlType.INT4).equals(0L));
        case "abs" -> new Json.Decimal(number.abs());
        case "floor", "ceiling" ->
            new Json.Decimal(
                number.setScale(
                    0, name.equals("floor") ? RoundingMode.FLOOR : RoundingMode.CEILING));
        case "double" -> number(method, Numeric.of(number), SqlType.NUMERIC) == null ? null : item;
        default -> number(method, Numeric.of(number), SqlType.NUMERIC);
      };
    }
    return null;
  }

  private static @Nullable Json number(PathNode.Method method, Object value, SqlType from) {
    List<Integer> digits = method.arguments();
    SqlType type =
        switch (method.name()) {
          case "double" -> SqlType.FLOAT8;
          case "bigint" -> SqlType.INT8;
          case "integer" -> SqlType.INT4;
          default ->
              digits.isEmpty()
                  ? SqlType.NUMERIC
                  : SqlType.numeric(digits.getFirst(), digits.size() > 1 ? digits.getLast() : 0);
        };
    Numeric result = (Numeric) cast(cast(value, from, type), type, SqlType.NUMERIC);
    return result.isFinite() ? new Json.Decimal(result.decimal()) : null;
  }

  private static Object cast(Object value, SqlType from, SqlType to) {
    return requireNonNull(
        Folding.evaluate(new Expr.Apply(Form.CAST, List.of(new Expr.Literal(value, from)), to)));
  }

  private static List<Json> pairs(Json item) {
    if (!(item instanceof Json.Members object)) {
      throw PathEvaluator.misapplied(
          SqlState.SQL_JSON_OBJECT_NOT_FOUND, "item method .keyvalue()", "an object");
    }
    List<Json> pairs = new ArrayList<>();
    object
        .members()
        .forEach(
            (key, value) -> {
              Json.Members pair = new Json.Members();
              pair.members()
                  .putAll(
                      Map.of(
                          "id",
                          new Json.Decimal(BigDecimal.ZERO),
                          "key",
                          new Json.Text(key),
                          "value",
                          value));
              pairs.add(pair);
            });
    return pairs;
  }
}
