package dev.gannet.functions.jsonpath;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Numeric;
import dev.gannet.functions.arithmetic.Numerics;
import dev.gannet.functions.json.Json;
import dev.gannet.functions.regex.Regex;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Evaluates a path on one document. In lax mode arrays are unwrapped and values are wrapped as a
 * step needs, and what is missing is no error.
 */
final class PathEvaluator {
  private final JsonPath path;
  private final Json root;
  private final Map<String, Json> variables;
  private final PathTests tests;
  private Json current;
  private int last;

  PathEvaluator(JsonPath path, Json root, Json variables, Map<PathNode.LikeRegex, Regex> regexes) {
    if (!(variables instanceof Json.Members(NavigableMap<String, Json> members))) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "\"vars\" argument is not an object");
    }
    this.path = path;
    this.root = root;
    this.variables = members;
    this.current = root;
    this.tests = new PathTests(this, path.strict, regexes);
  }

  /** Whether an error comes from the data, so that a predicate or a silent call hides it. */
  static boolean isSuppressible(SqlError error) {
    return error.state().code().startsWith("22");
  }

  /** Adds the items of the whole path. Those found before an error stay. */
  void evaluate(List<Json> out) {
    evaluate(path.root, out::add);
  }

  /**
   * The items of an operand, with arrays replaced by their elements if that is asked and the mode
   * allows it.
   */
  List<Json> items(PathNode node, boolean unwraps) {
    List<Json> items = new ArrayList<>();
    evaluate(node, item -> items.addAll(unwraps ? unwrapped(item) : List.of(item)));
    return items;
  }

  private List<Json> unwrapped(Json item) {
    return !path.strict && item instanceof Json.Array(List<Json> elements)
        ? elements
        : List.of(item);
  }

  private void evaluate(PathNode node, Consumer<Json> out) {
    switch (node) {
      case PathNode.Place place ->
          out.accept(
              switch (place) {
                case ROOT -> root;
                case CURRENT -> current;
                case LAST -> new Json.Decimal(BigDecimal.valueOf(last));
              });
      case PathNode.Literal(Json value) -> out.accept(value);
      case PathNode.Variable(String name) ->
          out.accept(
              Optional.ofNullable(variables.get(name))
                  .orElseThrow(
                      () ->
                          SqlError.of(
                              SqlState.UNDEFINED_OBJECT,
                              "could not find jsonpath variable \"%s\"",
                              name)));
      case PathNode.Access(PathNode input, PathNode.Step step) -> {
        boolean tolerant = !path.strict || descends(input);
        evaluate(input, item -> step(step, item, tolerant, out));
      }
      case PathNode.Sign sign ->
          items(sign.operand(), true).forEach(item -> out.accept(signed(sign, item)));
      case PathNode.Arithmetic arithmetic -> out.accept(compute(arithmetic));
      case PathNode.Predicate predicate -> out.accept(tests.test(predicate).toJson());
    }
  }

  /** After {@code .**}, even strict mode passes over items of the wrong shape. */
  private static boolean descends(PathNode node) {
    return node instanceof PathNode.Access access
        && (access.step() instanceof PathNode.Descent || descends(access.input()));
  }

  private void step(PathNode.Step step, Json item, boolean tolerant, Consumer<Json> out) {
    switch (step) {
      case PathNode.Key(String name) ->
          unwrapped(item)
              .forEach(
                  each -> {
                    Json member =
                        each instanceof Json.Members object ? object.members().get(name) : null;
                    if (member != null) {
                      out.accept(member);
                    } else if (!tolerant) {
                      throw each instanceof Json.Members
                          ? SqlError.of(
                              SqlState.SQL_JSON_MEMBER_NOT_FOUND,
                              "JSON object does not contain key \"%s\"",
                              name)
                          : misapplied(
                              SqlState.SQL_JSON_MEMBER_NOT_FOUND, "member accessor", "an object");
                    }
                  });
      case PathNode.Every every -> {
        if (every == PathNode.Every.ELEMENT) {
          elements(item, tolerant).ifPresent(elements -> elements.forEach(out));
        } else {
          unwrapped(item).forEach(each -> members(each, tolerant).forEach(out));
        }
      }
      case PathNode.Descent descent -> descend(descent, item, 0, out);
      case PathNode.Subscripts(List<PathNode.Range> ranges) ->
          elements(item, tolerant)
              .ifPresent(
                  elements ->
                      ranges.forEach(range -> slice(range, elements, tolerant).forEach(out)));
      case PathNode.Filter(PathNode.Predicate condition) ->
          unwrapped(item).stream().filter(each -> passes(condition, each)).forEach(out);
      case PathNode.Method method -> {
        if (method.name().equals("type")) {
          out.accept(new Json.Text(item.typeName()));
        } else if (method.name().equals("size")) {
          elements(item, tolerant)
              .ifPresent(
                  elements -> out.accept(new Json.Decimal(BigDecimal.valueOf(elements.size()))));
        } else {
          unwrapped(item).forEach(each -> PathMethods.apply(method, each).forEach(out));
        }
      }
    }
  }

  private Optional<List<Json>> elements(Json item, boolean tolerant) {
    if (item instanceof Json.Array(List<Json> elements)) {
      return Optional.of(elements);
    } else if (!tolerant) {
      throw misapplied(SqlState.SQL_JSON_ARRAY_NOT_FOUND, "array accessor", "an array");
    }
    return path.strict ? Optional.empty() : Optional.of(List.of(item));
  }

  private static Collection<Json> members(Json item, boolean tolerant) {
    if (item instanceof Json.Members object) {
      return object.members().values();
    } else if (!tolerant) {
      throw misapplied(SqlState.SQL_JSON_OBJECT_NOT_FOUND, "wildcard member accessor", "an object");
    }
    return List.of();
  }

  /** The depth {@code last} alone stands for the leaves. */
  private static void descend(PathNode.Descent descent, Json item, int depth, Consumer<Json> out) {
    if (depth >= descent.from()
        || (descent.from() == PathNode.Descent.LAST && depth > 0 && item.isScalar())) {
      out.accept(item);
    }
    if (depth < descent.to()) {
      (item instanceof Json.Array(List<Json> elements) ? elements : members(item, true))
          .forEach(inner -> descend(descent, inner, depth + 1, out));
    }
  }

  private List<Json> slice(PathNode.Range range, List<Json> elements, boolean tolerant) {
    int from = subscript(range.from(), elements);
    int to = range.to() == null ? from : subscript(range.to(), elements);
    if (!tolerant && (from < 0 || from > to || to >= elements.size())) {
      throw SqlError.of(
          SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of bounds");
    }
    int start = Math.clamp(from, 0, elements.size());
    return elements.subList(start, Math.clamp(to + 1L, start, elements.size()));
  }

  private int subscript(PathNode node, List<Json> elements) {
    int outer = last;
    last = elements.size() - 1;
    try {
      List<Json> items = items(node, false);
      if (items.size() == 1
          && items.getFirst() instanceof Json.Decimal(BigDecimal number)
          && number.toBigInteger().bitLength() < Integer.SIZE) {
        return number.intValue();
      }
      throw SqlError.of(
          SqlState.INVALID_SQL_JSON_SUBSCRIPT,
          "jsonpath array subscript is not a single numeric value in the range of integer");
    } finally {
      last = outer;
    }
  }

  private boolean passes(PathNode.Predicate condition, Json item) {
    Json outer = current;
    current = item;
    boolean passes = tests.test(condition) == PathTests.Truth.TRUE;
    current = outer;
    return passes;
  }

  private static Json signed(PathNode.Sign sign, Json item) {
    if (item instanceof Json.Decimal(BigDecimal number)) {
      return sign.negative() ? new Json.Decimal(number.negate()) : item;
    }
    throw SqlError.of(
        SqlState.SQL_JSON_NUMBER_NOT_FOUND,
        "operand of unary jsonpath operator %s is not a numeric value",
        sign.negative() ? "-" : "+");
  }

  private Json compute(PathNode.Arithmetic arithmetic) {
    Numeric left = operand(arithmetic.left(), "left", arithmetic.symbol());
    Numeric right = operand(arithmetic.right(), "right", arithmetic.symbol());
    Numeric result =
        switch (arithmetic.symbol()) {
          case "+" -> Numerics.add(left, right);
          case "-" -> Numerics.subtract(left, right);
          case "*" -> Numerics.multiply(left, right);
          case "/" -> Numerics.divide(left, right);
          default -> Numerics.modulo(left, right);
        };
    return new Json.Decimal(result.decimal());
  }

  private Numeric operand(PathNode node, String side, String symbol) {
    List<Json> items = items(node, true);
    if (items.size() == 1 && items.getFirst() instanceof Json.Decimal(BigDecimal number)) {
      return Numeric.of(number);
    }
    throw SqlError.of(
        SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED,
        "%s operand of jsonpath operator %s is not a single numeric value",
        side,
        symbol);
  }

  static SqlError misapplied(SqlState state, String step, String wanted) {
    return SqlError.of(state, "jsonpath %s can only be applied to %s", step, wanted);
  }
}
