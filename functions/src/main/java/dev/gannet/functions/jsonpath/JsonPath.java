package dev.gannet.functions.jsonpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.type.Encoded;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.json.Json;
import java.util.List;
import java.util.stream.Collectors;

/** A jsonpath value. It is held as the text that it is written as. */
public final class JsonPath implements Encoded {
  final boolean strict;
  final PathNode root;

  JsonPath(boolean strict, PathNode root) {
    this.strict = strict;
    this.root = root;
  }

  public static JsonPath read(byte[] data, int start, int length) {
    return new PathParser(new String(data, start, length, UTF_8)).path();
  }

  @Override
  public void write(ByteSink out) {
    out.put((strict ? "strict " : "") + text(root, true));
  }

  private static String text(PathNode node, boolean brackets) {
    String text =
        switch (node) {
          case PathNode.Place place ->
              switch (place) {
                case ROOT -> "$";
                case CURRENT -> "@";
                case LAST -> "last";
              };
          case PathNode.Literal(Json value) -> value.toBytes().toString();
          case PathNode.Variable(String name) -> "$" + quoted(name);
          case PathNode.Access(PathNode input, PathNode.Step step) -> {
            boolean enclosed =
                input instanceof PathNode.Predicate
                    || priority(input) < 6
                    || input instanceof PathNode.Literal(Json.Decimal _);
            yield (enclosed ? "(" + text(input, false) + ")" : text(input, false)) + text(step);
          }
          case PathNode.Sign(boolean negative, PathNode operand) ->
              (negative ? "-" : "+") + within(node, operand);
          case PathNode.Arithmetic(String symbol, PathNode left, PathNode right) ->
              infix(node, left, symbol, right);
          case PathNode.Test(String symbol, PathNode left, PathNode right) ->
              infix(node, left, symbol, right);
          case PathNode.Junction(boolean and, PathNode left, PathNode right) ->
              infix(node, left, and ? "&&" : "||", right);
          case PathNode.Not(PathNode operand) -> "!(" + text(operand, false) + ")";
          case PathNode.IsUnknown(PathNode operand) -> "(" + text(operand, false) + ") is unknown";
          case PathNode.Exists(PathNode operand) -> "exists (" + text(operand, false) + ")";
          case PathNode.LikeRegex(PathNode operand, String pattern, String flags) ->
              within(node, operand)
                  + " like_regex "
                  + quoted(pattern)
                  + (flags.isEmpty() ? "" : " flag " + quoted(flags));
        };
    return brackets && (priority(node) < 6 || node instanceof PathNode.LikeRegex)
        ? "(" + text + ")"
        : text;
  }

  private static String infix(PathNode node, PathNode left, String symbol, PathNode right) {
    return within(node, left) + " " + symbol + " " + within(node, right);
  }

  private static String within(PathNode outer, PathNode inner) {
    return text(inner, priority(inner) <= priority(outer));
  }

  private static int priority(PathNode node) {
    return switch (node) {
      case PathNode.Junction junction -> junction.and() ? 1 : 0;
      case PathNode.Test _ -> 2;
      case PathNode.Arithmetic arithmetic -> "+-".contains(arithmetic.symbol()) ? 3 : 4;
      case PathNode.Sign _ -> 5;
      case PathNode.Place _,
          PathNode.Literal _,
          PathNode.Variable _,
          PathNode.Access _,
          PathNode.Predicate _ ->
          6;
    };
  }

  private static String text(PathNode.Step step) {
    return switch (step) {
      case PathNode.Key(String name) -> "." + quoted(name);
      case PathNode.Every every -> every == PathNode.Every.MEMBER ? ".*" : "[*]";
      case PathNode.Descent(int from, int to) ->
          from == 0 && to == PathNode.Descent.LAST
              ? ".**"
              : ".**{" + depth(from) + (from == to ? "" : " to " + depth(to)) + "}";
      case PathNode.Subscripts(List<PathNode.Range> ranges) ->
          ranges.stream()
              .map(
                  range ->
                      text(range.from(), false)
                          + (range.to() == null ? "" : " to " + text(range.to(), false)))
              .collect(Collectors.joining(",", "[", "]"));
      case PathNode.Filter(PathNode condition) -> "?(" + text(condition, false) + ")";
      case PathNode.Method(String name, List<Integer> arguments) ->
          arguments.stream()
              .map(String::valueOf)
              .collect(Collectors.joining(",", "." + name + "(", ")"));
    };
  }

  private static String depth(int depth) {
    return depth == PathNode.Descent.LAST ? "last" : Integer.toString(depth);
  }

  private static String quoted(String text) {
    return new Json.Text(text).toBytes().toString();
  }
}
