package dev.gannet.deploy.random;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Random aggregate and window calls over the rows of one query level. */
final class RandomCalls {
  private final Dice dice;
  private final Names names;
  private final RandomExpressions expressions;

  /** The one window whose calls may tell equal rows apart: two such could pair them differently. */
  private @Nullable String totalOrder;

  RandomCalls(Dice dice, Names names, int nesting) {
    this.dice = dice;
    this.names = names;
    this.expressions = new RandomExpressions(dice, names, dice.oneIn(4) ? nesting : 0);
  }

  Names.Value aggregate(Type type) {
    String sql =
        dice.oneIn(5)
            ? orderedAggregate(type)
            : plainAggregate(type, dice.maybe(4, () -> "DISTINCT "), "");
    return new Names.Value(sql, type, false);
  }

  private String plainAggregate(Type type, String distinct, String over) {
    String tail =
        dice.maybe(5, () -> " FILTER (WHERE " + expressions.anchored(Type.BOOL) + ")") + over;
    BiFunction<String, Type, String> call =
        (name, argument) -> name + "(" + distinct + expressions.anchored(argument) + ")" + tail;
    if (type == Type.BOOL) {
      return call.apply(dice.pick("bool_and", "bool_or"), type);
    } else if (type == Type.TEXT || type == Type.DATE || dice.oneIn(4)) {
      return call.apply(dice.pick("min", "max"), type);
    } else if (type == Type.INT) {
      return switch (dice.below(3)) {
        case 0 -> "count(*)" + tail;
        case 1 -> call.apply("count", dice.type());
        default -> "CAST(" + call.apply("sum", type) + " % 1000 AS int)";
      };
    } else if (type == Type.EDGE) {
      return call.apply(dice.pick("bit_and", "bit_or", "bit_xor"), type);
    } else if (type == Type.NUMERIC && dice.oneIn(2)) {
      return "round("
          + call.apply(dice.pick("avg", "avg", "var_pop", "stddev_samp"), Type.INT)
          + ", 4)";
    }
    return call.apply("sum", type == Type.NUMERIC && dice.oneIn(3) ? Type.EDGE : type);
  }

  private String orderedAggregate(Type type) {
    String value = expressions.anchored(type);
    String direction = direction();
    String within = " WITHIN GROUP (ORDER BY " + value + direction + ")";
    if (type == Type.TEXT && dice.oneIn(2)) {
      String text = "CAST(" + value + " AS text)";
      return dice.oneIn(3)
          ? "string_agg(DISTINCT %s, ',')".formatted(text)
          : "string_agg(%s, ',' ORDER BY %s%s, %s)"
              .formatted(text, expressions.anchored(dice.type()), direction, text);
    } else if (type == Type.INT && dice.oneIn(2)) {
      return dice.pick("rank", "dense_rank") + "(" + type.literal(dice) + ")" + within;
    }
    return dice.pick("mode()", "percentile_disc(0.5)", "percentile_disc(0.9)") + within;
  }

  String direction() {
    return dice.pick("", "", " DESC") + dice.pick("", "", " NULLS FIRST", " NULLS LAST");
  }

  Names.Value window(Type type) {
    String sql =
        switch (dice.below(4)) {
          case 0 ->
              type == Type.INT
                  ? dice.pick("rank", "dense_rank") + "() OVER (" + partition() + order() + ")"
                  : positional(type);
          case 1 -> positional(type);
          default -> plainAggregate(type, "", " OVER (" + anyWindow() + ")");
        };
    return new Names.Value(sql, type, false);
  }

  private String positional(Type type) {
    String value = expressions.of(type);
    String call =
        switch (dice.below(type == Type.INT ? 6 : 4)) {
          case 0 ->
              dice.pick("lag(", "lead(")
                  + value
                  + dice.maybe(
                      2,
                      () ->
                          ", "
                              + (dice.below(5) - 1)
                              + dice.maybe(2, () -> ", " + expressions.of(type)))
                  + ")";
          case 1, 2 -> dice.pick("first_value(", "last_value(") + value + ")";
          case 3 -> "nth_value(" + value + ", " + (1 + dice.below(3)) + ")";
          case 4 -> "row_number()";
          default -> "ntile(" + (1 + dice.below(4)) + ")";
        };
    return call + " OVER (" + totalOrder() + dice.maybe(2, () -> frame("ROWS", this::count)) + ")";
  }

  private String anyWindow() {
    return switch (dice.below(6)) {
      case 0 -> partition();
      case 1 -> partition() + order();
      case 2 -> partition() + order() + frame("GROUPS", this::count);
      case 3 -> totalOrder() + frame("ROWS", this::count);
      default -> {
        Type key = dice.pick(List.of(Type.INT, Type.EDGE, Type.NUMERIC, Type.FLOAT, Type.DATE));
        Supplier<String> offset =
            key == Type.DATE ? () -> "interval '" + count() + " days'" : this::count;
        yield partition()
            + "ORDER BY "
            + expressions.anchored(key)
            + direction()
            + frame("RANGE", offset);
      }
    };
  }

  private String count() {
    return dice.pick("0", "1", "1", "2", "3", "40");
  }

  private String partition() {
    return dice.oneIn(3)
        ? ""
        : "PARTITION BY "
            + String.join(", ", dice.some(2, () -> expressions.anchored(dice.type())))
            + " ";
  }

  private String order() {
    return "ORDER BY "
        + String.join(", ", dice.some(2, () -> expressions.anchored(dice.type()) + direction()));
  }

  private String totalOrder() {
    if (totalOrder == null) {
      totalOrder =
          partition()
              + order()
              + names.own().stream().map(value -> ", " + value.sql()).collect(Collectors.joining());
    }
    return totalOrder;
  }

  private String frame(String unit, Supplier<String> offset) {
    List<String> bounds =
        List.of(
            "UNBOUNDED PRECEDING",
            "% PRECEDING",
            "CURRENT ROW",
            "% FOLLOWING",
            "UNBOUNDED FOLLOWING");
    int start = dice.below(4);
    int end = Math.max(1, start + dice.below(5 - start));
    return " %s BETWEEN %s AND %s%s"
        .formatted(
            unit,
            bounds.get(start).replace("%", offset.get()),
            bounds.get(end).replace("%", offset.get()),
            dice.maybe(3, () -> " EXCLUDE " + dice.pick("CURRENT ROW", "GROUP", "TIES")));
  }
}
