package dev.gannet.functions.jsonpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Bytes;
import dev.gannet.functions.json.Json;
import dev.gannet.functions.regex.Regex;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Evaluates the predicates of a path. An error in an operand makes one unknown. */
record PathTests(PathEvaluator evaluator, boolean strict, Map<PathNode.LikeRegex, Regex> regexes) {
  /** In the order in which AND takes the least and OR the greatest. */
  enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    static Truth of(boolean value) {
      return value ? TRUE : FALSE;
    }

    Json toJson() {
      return this == UNKNOWN ? new Json.Null() : new Json.Bool(this == TRUE);
    }
  }

  Truth test(PathNode.Predicate predicate) {
    try {
      return switch (predicate) {
        case PathNode.Junction(boolean and, PathNode.Predicate left, PathNode.Predicate right) -> {
          Truth first = test(left);
          List<Truth> both = List.of(first, first == Truth.of(!and) ? first : test(right));
          yield and ? Collections.min(both) : Collections.max(both);
        }
        case PathNode.Not(PathNode.Predicate operand) -> {
          Truth truth = test(operand);
          yield truth == Truth.UNKNOWN ? truth : Truth.of(truth == Truth.FALSE);
        }
        case PathNode.IsUnknown(PathNode.Predicate operand) ->
            Truth.of(test(operand) == Truth.UNKNOWN);
        case PathNode.Exists(PathNode operand) ->
            Truth.of(!evaluator.items(operand, false).isEmpty());
        case PathNode.LikeRegex like ->
            any(evaluator.items(like.operand(), true).stream().map(item -> matches(like, item)));
        case PathNode.Test(String symbol, PathNode left, PathNode right) -> {
          List<Json> lefts = evaluator.items(left, true);
          List<Json> rights = evaluator.items(right, !symbol.equals("starts with"));
          yield any(
              lefts.stream()
                  .flatMap(first -> rights.stream().map(second -> compare(symbol, first, second))));
        }
      };
    } catch (SqlError error) {
      if (!PathEvaluator.isSuppressible(error)) {
        throw error;
      }
      return Truth.UNKNOWN;
    }
  }

  /** One true result is enough, unless the mode is strict and another is unknown. */
  private Truth any(Stream<Truth> results) {
    Set<Truth> seen = results.collect(Collectors.toSet());
    return strict && seen.contains(Truth.UNKNOWN)
        ? Truth.UNKNOWN
        : seen.stream().max(Comparator.naturalOrder()).orElse(Truth.FALSE);
  }

  private Truth matches(PathNode.LikeRegex like, Json item) {
    if (!(item instanceof Json.Text(String value))) {
      return Truth.UNKNOWN;
    }
    byte[] text = value.getBytes(UTF_8);
    return Truth.of(
        regexes.computeIfAbsent(like, PathNode.LikeRegex::compile).matches(text, 0, text.length));
  }

  private static Truth compare(String symbol, Json left, Json right) {
    if (symbol.equals("starts with")) {
      return left instanceof Json.Text(String whole) && right instanceof Json.Text(String start)
          ? Truth.of(whole.startsWith(start))
          : Truth.UNKNOWN;
    } else if (!left.typeName().equals(right.typeName())) {
      return left.equals(new Json.Null()) || right.equals(new Json.Null())
          ? Truth.of(symbol.equals("!="))
          : Truth.UNKNOWN;
    } else if (!left.isScalar()) {
      return Truth.UNKNOWN;
    }
    int order =
        switch (left) {
          case Json.Decimal(BigDecimal number) -> number.compareTo(((Json.Decimal) right).value());
          case Json.Text(String text) ->
              Bytes.of(text).compareTo(Bytes.of(((Json.Text) right).value()));
          case Json.Bool(boolean truth) -> Boolean.compare(truth, ((Json.Bool) right).value());
          case Json.Null _, Json.Array _, Json.Members _ -> 0;
        };
    return Truth.of(
        symbol.equals("!=")
            ? order != 0
            : symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
  }
}
