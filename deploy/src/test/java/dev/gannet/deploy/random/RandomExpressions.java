package dev.gannet.deploy.random;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Random expressions that raise no error and have one right value. */
final class RandomExpressions {
  private final Dice dice;
  private final Names names;

  /** How many more levels of subqueries there may be. */
  private final int nesting;

  RandomExpressions(Dice dice, Names names, int nesting) {
    this.dice = dice;
    this.names = names;
    this.nesting = nesting;
  }

  String of(Type type) {
    return of(type, dice.below(3));
  }

  String condition() {
    return predicate(dice.below(3));
  }

  /** One that reads a column of its own level, if that has any, and is no constant. */
  String anchored(Type type) {
    if (names.own().isEmpty()) {
      return new RandomExpressions(dice, names.withoutOuter(), 0).of(type);
    }
    List<Names.Value> own = ofType(names.own(), type);
    return !own.isEmpty() && !dice.oneIn(4)
        ? dice.pick(own).sql()
        : "CASE WHEN %s IS NULL THEN %s ELSE %s END"
            .formatted(dice.pick(names.own()).sql(), of(type, 0), of(type));
  }

  String of(Type type, int depth) {
    if (depth == 0) {
      return leaf(type);
    }
    int below = depth - 1;
    return switch (dice.below(nesting > 0 ? 11 : 8)) {
      case 0 ->
          "CASE WHEN %s THEN %s%s END"
              .formatted(
                  predicate(below),
                  of(type, below),
                  dice.maybe(2, () -> " ELSE " + of(type, below)));
      case 1 -> "coalesce(%s, %s)".formatted(of(type, below), of(type, below));
      case 2 ->
          "%s(%s, %s)"
              .formatted(
                  dice.pick("nullif", "greatest", "least"), of(type, below), of(type, below));
      case 8, 9, 10 -> "(" + subqueries().oneValue(type) + ")";
      default -> computed(type, below);
    };
  }

  private String leaf(Type type) {
    List<Names.Value> own = ofType(names.own(), type);
    List<Names.Value> outer = ofType(names.outer(), type);
    List<Names.Value> values = own.isEmpty() || (!outer.isEmpty() && dice.oneIn(3)) ? outer : own;
    return values.isEmpty() || dice.oneIn(5) ? type.literal(dice) : dice.pick(values).sql();
  }

  static List<Names.Value> ofType(List<Names.Value> values, Type type) {
    return values.stream().filter(value -> value.type() == type).toList();
  }

  private String computed(Type type, int depth) {
    return switch (type) {
      case INT ->
          fill(
              dice.pick(
                  "(@ + @)",
                  "(@ - @)",
                  "(@ * CAST(@ AS bigint) % 7)",
                  "(@ / nullif(@, 0))",
                  "abs(@)",
                  "(- @)",
                  "length($TEXT)",
                  "($EDGE % 5)",
                  "CAST($BOOL AS int)"),
              type,
              depth);
      case EDGE -> fill(dice.pick("(@ / 2)", "CAST($INT AS bigint)", "(@ & @)"), type, depth);
      case NUMERIC ->
          fill(
              dice.pick(
                  "(@ + @)",
                  "(@ - $INT)",
                  "(@ * $INT)",
                  "round(@, 1)",
                  "CAST($EDGE AS numeric)",
                  "abs(@)",
                  "($INT * 0.5)"),
              type,
              depth);
      case FLOAT ->
          fill(
              dice.pick(
                  "(CAST(@ AS float8) + @)",
                  "(CAST(@ AS float8) - $INT)",
                  "abs(@)",
                  "CAST($INT AS float8)",
                  "floor(@)"),
              type,
              depth);
      case TEXT ->
          fill(
              dice.pick(
                  "(@ || @)",
                  "upper(@)",
                  "left(@, 2)",
                  "CAST($INT AS text)",
                  "CAST($DATE AS text)",
                  "btrim(@)"),
              type,
              depth);
      case BOOL -> predicate(depth);
      case DATE ->
          fill(
              dice.pick("(@ + CAST($INT % 50 AS int))", "CAST(@ + interval '1 month' AS date)"),
              type,
              depth);
    };
  }

  /**
   * Puts expressions in a template: for {@code @} one of a type, and for {@code $INT} an integer.
   */
  private String fill(String template, Type type, int depth) {
    return Pattern.compile("@|\\$([A-Z]+)")
        .matcher(template)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(
                    of(hole.group(1) == null ? type : Type.valueOf(hole.group(1)), depth)));
  }

  private String predicate(int depth) {
    Type type = dice.type();
    int below = Math.max(0, depth - 1);
    if (depth > 0 && dice.oneIn(2)) {
      return dice.oneIn(5)
          ? "(NOT " + predicate(below) + ")"
          : "(%s %s %s)".formatted(predicate(below), dice.pick("AND", "OR"), predicate(below));
    } else if (nesting > 0 && dice.oneIn(3)) {
      return subqueryTest(below);
    }
    String not = dice.pick("", "NOT ");
    String template =
        switch (dice.below(14)) {
          case 0, 1 -> "@ IS " + not + "NULL";
          case 2 -> "@ IS " + not + "DISTINCT FROM @";
          case 3 -> "@ " + not + "BETWEEN @ AND @";
          case 4 ->
              "@ "
                  + not
                  + "IN ("
                  + String.join(", ", dice.some(4, () -> dice.oneIn(4) ? "@" : type.literal(dice)))
                  + ")";
          case 5 -> "$BOOL IS " + not + dice.pick("TRUE", "FALSE", "UNKNOWN");
          case 6 ->
              "CAST($TEXT AS text) " + not + "LIKE " + dice.pick("'a%'", "'%b%'", "'_'", "'%'");
          case 7 -> "(@, $INT) " + comparison() + " (@, $INT)";
          case 8 -> "$INT " + comparison() + dice.pick(" $NUMERIC", " $FLOAT", " $EDGE");
          default -> "@ " + comparison() + " @";
        };
    return "(" + fill(template, type, below) + ")";
  }

  private String comparison() {
    return dice.pick("=", "=", "=", "<>", "<", "<=", ">", ">=");
  }

  private String subqueryTest(int depth) {
    List<Type> types = dice.oneIn(4) ? List.of(dice.type(), dice.type()) : List.of(dice.type());
    String query = subqueries().query(types);
    String row =
        types.stream().map(type -> of(type, depth)).collect(Collectors.joining(", ", "(", ")"));
    return switch (dice.below(5)) {
      case 0, 1 -> "(%sEXISTS (%s))".formatted(dice.pick("", "NOT "), query);
      case 2, 3 -> "(%s %sIN (%s))".formatted(row, dice.pick("", "NOT "), query);
      default -> "(%s %s %s (%s))".formatted(row, comparison(), dice.pick("ANY", "ALL"), query);
    };
  }

  private RandomQueries subqueries() {
    return new RandomQueries(dice, names.nested(), nesting - 1 - dice.below(2));
  }

  /** An equality between a value of each of two lists, if they share a type. */
  Optional<String> equality(List<Names.Value> left, List<Names.Value> right) {
    for (int attempt = 0; attempt < 5 && !left.isEmpty(); attempt++) {
      Names.Value first = dice.pick(left);
      List<Names.Value> seconds = ofType(right, first.type());
      if (!seconds.isEmpty()) {
        return Optional.of(first.sql() + " = " + dice.pick(seconds).sql());
      }
    }
    return Optional.empty();
  }
}
