package dev.gannet.functions.jsonpath;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.functions.json.Json;
import dev.gannet.functions.jsonpath.PathNode.Predicate;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads one path. Values and predicates are read alike, and then checked to be what their place
 * needs.
 */
final class PathParser {
  /** The most operators and steps in a path, which bounds the depth of its tree. */
  private static final int MAX_NODES = 500;

  private static final Set<String> METHODS =
      Set.of(
          "type",
          "size",
          "double",
          "ceiling",
          "floor",
          "abs",
          "keyvalue",
          "bigint",
          "boolean",
          "decimal",
          "integer",
          "number",
          "string");
  private static final Set<String> UNBUILT =
      Set.of("datetime", "date", "time", "time_tz", "timestamp", "timestamp_tz");

  private final PathTokens in;
  private int nodes;
  private int filters;
  private int subscripts;

  PathParser(String text) {
    in = new PathTokens(text);
  }

  JsonPath path() {
    if (in.atEnd()) {
      throw SqlError.of(
          SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type jsonpath: \"\"");
    }
    boolean strict = !in.keyword("lax") && in.keyword("strict");
    PathNode root = junction(false);
    in.require(in.atEnd());
    return new JsonPath(strict, root);
  }

  private PathNode junction(boolean and) {
    PathNode left = and ? test() : junction(true);
    while (in.accept(and ? "&&" : "||")) {
      left = new PathNode.Junction(and, predicate(left), predicate(and ? test() : junction(true)));
    }
    return left;
  }

  private PathNode test() {
    if (in.accept("!")) {
      in.require(in.at("(") || in.at("e") || in.at("E"));
      return new PathNode.Not(predicate(accessors()));
    }
    PathNode left = arithmetic(true);
    for (String symbol : List.of("==", "!=", "<>", "<=", ">=", "<", ">")) {
      if (in.accept(symbol)) {
        return new PathNode.Test(
            symbol.equals("<>") ? "!=" : symbol, value(left), value(arithmetic(true)));
      }
    }
    if (in.keyword("starts")) {
      in.require(in.keyword("with"));
      PathNode start = primary();
      in.require(
          start instanceof PathNode.Variable || start instanceof PathNode.Literal(Json.Text _));
      return new PathNode.Test("starts with", value(left), start);
    }
    return in.keyword("like_regex") ? likeRegex(value(left)) : left;
  }

  private PathNode likeRegex(PathNode operand) {
    String pattern = in.string();
    String flags = in.keyword("flag") ? in.string() : "";
    if (!flags.matches("[ismxq]*")) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "invalid input syntax for type jsonpath")
          .detail("Unrecognized flag character in LIKE_REGEX predicate.");
    } else if (flags.contains("x") && !flags.contains("q")) {
      throw SqlError.unsupported("XQuery's \"x\" flag");
    }
    PathNode.LikeRegex test =
        new PathNode.LikeRegex(
            operand,
            pattern,
            Stream.of("i", "s", "m", "x", "q")
                .filter(flags::contains)
                .collect(Collectors.joining()));
    test.compile();
    return test;
  }

  private PathNode arithmetic(boolean additive) {
    PathNode left = additive ? arithmetic(false) : signed();
    while (true) {
      Optional<String> symbol =
          (additive ? Stream.of("+", "-") : Stream.of("*", "/", "%"))
              .filter(in::accept)
              .findFirst();
      if (symbol.isEmpty()) {
        return left;
      }
      left =
          new PathNode.Arithmetic(
              symbol.get(), value(left), value(additive ? arithmetic(false) : signed()));
    }
  }

  private PathNode signed() {
    boolean negative = in.accept("-");
    if (!negative && !in.accept("+")) {
      return accessors();
    }
    count();
    PathNode operand = value(signed());
    return operand instanceof PathNode.Literal(Json.Decimal(BigDecimal number))
        ? new PathNode.Literal(new Json.Decimal(negative ? number.negate() : number))
        : new PathNode.Sign(negative, operand);
  }

  private PathNode accessors() {
    PathNode node = primary();
    while (in.at(".") || in.at("[") || in.at("?")) {
      count();
      node =
          new PathNode.Access(
              node, in.accept(".") ? member() : in.accept("[") ? subscripts() : filter());
    }
    return node;
  }

  private PathNode primary() {
    count();
    BigDecimal number = in.number();
    String variable = number == null ? in.variable() : null;
    if (number != null || in.at("\"")) {
      in.require(variable == null);
      return new PathNode.Literal(
          number != null ? new Json.Decimal(number) : new Json.Text(in.string()));
    } else if (variable != null) {
      return variable.isEmpty() ? PathNode.Place.ROOT : new PathNode.Variable(variable);
    } else if (in.accept("@")) {
      return allowed(filters > 0, PathNode.Place.CURRENT, "@ is not allowed in root expressions");
    } else if (in.keyword("last")) {
      return allowed(
          subscripts > 0, PathNode.Place.LAST, "LAST is allowed only in array subscripts");
    } else if (in.keyword("exists")) {
      return new PathNode.Exists(value(enclosed()));
    } else if (in.at("(")) {
      PathNode inner = enclosed();
      boolean tested = in.keyword("is");
      in.require(!tested || in.keyword("unknown"));
      return tested ? new PathNode.IsUnknown(predicate(inner)) : inner;
    }
    String word = in.name();
    in.require(Set.of("true", "false", "null").contains(word));
    return new PathNode.Literal(Json.read(Bytes.of(word)));
  }

  private static PathNode allowed(boolean allowed, PathNode place, String problem) {
    if (!allowed) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s", problem);
    }
    return place;
  }

  private PathNode enclosed() {
    in.expect("(");
    PathNode inner = junction(false);
    in.expect(")");
    return inner;
  }

  private PathNode.Step member() {
    if (in.accept("**")) {
      return descent();
    } else if (in.accept("*")) {
      return PathNode.Every.MEMBER;
    }
    boolean quoted = in.at("\"");
    String name = in.name();
    in.require(quoted || !Character.isDigit(name.charAt(0)));
    if (quoted || !in.accept("(")) {
      return new PathNode.Key(name);
    }
    String method = name.toLowerCase(Locale.ROOT);
    if (UNBUILT.contains(method)) {
      throw SqlError.unsupported("jsonpath item method ." + method + "()");
    }
    in.require(METHODS.contains(method));
    List<Integer> arguments = new ArrayList<>();
    while (method.equals("decimal")
        && !in.at(")")
        && arguments.size() < 2
        && (arguments.isEmpty() || in.accept(","))) {
      arguments.add(in.integer());
    }
    in.expect(")");
    return new PathNode.Method(method, arguments);
  }

  private PathNode.Step descent() {
    if (!in.accept("{")) {
      return new PathNode.Descent(0, PathNode.Descent.LAST);
    }
    int from = depth();
    int to = in.keyword("to") ? depth() : from;
    in.expect("}");
    return new PathNode.Descent(from, to);
  }

  private int depth() {
    in.require(!in.at("-") && !in.at("+"));
    return in.keyword("last") ? PathNode.Descent.LAST : in.integer();
  }

  private PathNode.Step subscripts() {
    if (in.accept("*")) {
      in.expect("]");
      return PathNode.Every.ELEMENT;
    }
    List<PathNode.Range> ranges = new ArrayList<>();
    subscripts++;
    do {
      ranges.add(
          new PathNode.Range(
              value(arithmetic(true)), in.keyword("to") ? value(arithmetic(true)) : null));
    } while (in.accept(","));
    subscripts--;
    in.expect("]");
    return new PathNode.Subscripts(ranges);
  }

  private PathNode.Step filter() {
    in.expect("?");
    filters++;
    Predicate condition = predicate(enclosed());
    filters--;
    return new PathNode.Filter(condition);
  }

  private Predicate predicate(PathNode node) {
    if (node instanceof Predicate predicate) {
      return predicate;
    }
    throw in.syntaxError();
  }

  private PathNode value(PathNode node) {
    in.require(!(node instanceof Predicate));
    return node;
  }

  private void count() {
    if (++nodes > MAX_NODES) {
      throw SqlError.of(SqlState.STATEMENT_TOO_COMPLEX, "jsonpath is too long")
          .detail("The limit is %d operands and steps.", MAX_NODES);
    }
  }
}
