package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.functions.json.JsonFunctions;
import dev.gannet.functions.jsonpath.PathFunctions;
import dev.gannet.functions.jsonpath.PathQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Parses the constructors, tests and queries of SQL/JSON, as the calls that they stand for. */
final class JsonCallParser {
  static final Set<String> NAMES =
      Keywords.words(
          "json json_array json_object json_scalar json_serialize json_exists json_query"
              + " json_value");

  private final Tokens in;
  private final ExpressionParser expressions;
  private final int position;

  JsonCallParser(Tokens in, int position) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
    this.position = position;
  }

  /** The rest of a construct, after its opening parenthesis. */
  Expression call(String name) {
    Expression value =
        switch (name) {
          case "json" -> parsed();
          case "json_scalar" -> call("to_json", expressions.expression());
          case "json_serialize" -> returning(cast(value(), "json"), "text");
          case "json_array" -> array();
          case "json_object" -> object();
          default -> query(name);
        };
    in.expect(")");
    return new Expression.Standard(name, in.textFrom(position), position, value, position);
  }

  /** What follows {@code IS JSON}. */
  Expression test(Expression operand, int start, boolean negated) {
    String sort =
        in.peek().isAny(Set.of("value", "scalar", "array", "object")) ? in.next().text() : "value";
    Expression test = call(JsonFunctions.IS_JSON, operand, text(sort), truth(uniqueKeys()));
    return new Expression.Standard(
        "?column?",
        "(" + in.textFrom(start) + ")",
        start - 1,
        negated ? new Expression.Negation(test, position) : test,
        position);
  }

  private Expression parsed() {
    Expression json = cast(value(), "json");
    return uniqueKeys() ? call(JsonFunctions.UNIQUE_KEYS, json) : json;
  }

  private Expression array() {
    if (in.at("select") || in.at("with") || in.at("values")) {
      throw in.unsupported("JSON_ARRAY of a query");
    }
    List<Expression> arguments =
        in.at(")") || in.at("returning") ? new ArrayList<>() : in.list(this::value);
    arguments.addFirst(truth(absentOnNull(true)));
    return returning(CallParser.builtIn(JsonFunctions.STANDARD_ARRAY, arguments, position), "json");
  }

  private Expression object() {
    List<Expression> arguments = new ArrayList<>();
    if (!in.at(")") && !in.at("returning")) {
      do {
        arguments.add(expressions.expression());
        if (arguments.size() == 1 && !in.at(":") && !in.at("value")) {
          return in.accept(",")
              ? call("json_object", arguments.getFirst(), expressions.expression())
              : call("json_object", arguments.getFirst());
        }
        in.take(in.at(":") || in.at("value"));
        arguments.add(value());
      } while (in.accept(","));
    }
    arguments.addAll(0, List.of(truth(absentOnNull(false)), truth(uniqueKeys())));
    return returning(
        CallParser.builtIn(JsonFunctions.STANDARD_OBJECT, arguments, position), "json");
  }

  private Expression query(String name) {
    List<Expression> arguments = new ArrayList<>(List.of(cast(value(), "jsonb")));
    in.expect(",");
    arguments.add(cast(expressions.expression(), "jsonpath"));
    arguments.add(passing());
    if (name.equals("json_exists")) {
      String onError =
          in.at("true") || in.at("false") || in.at("unknown") || in.at("error")
              ? in.next().text()
              : null;
      if (onError != null) {
        in.expect("on", "error");
      }
      arguments.add(text(Objects.requireNonNullElse(onError, "false")));
      return CallParser.builtIn(PathFunctions.EXISTS, arguments, position);
    }
    boolean scalar = name.equals("json_value");
    TypeName type =
        in.accept("returning")
            ? formatted(new TypeParser(in).type())
            : builtIn(scalar ? "text" : "jsonb");
    arguments.add(text((scalar ? PathQuery.Shape.SCALAR : shape()).name()));
    Map<String, Expression> behaviours = behaviours();
    for (String occasion : List.of("empty", "error")) {
      Expression fallback = behaviours.getOrDefault(occasion, new Expression.NullLiteral(position));
      boolean raises = fallback instanceof Expression.DefaultMarker;
      arguments.add(truth(raises));
      arguments.add(
          new Expression.TypeCast(
              raises ? new Expression.NullLiteral(position) : fallback, type, position));
    }
    return CallParser.builtIn(PathFunctions.QUERY, arguments, position);
  }

  private Expression passing() {
    List<Expression> pairs = new ArrayList<>();
    if (in.accept("passing")) {
      do {
        Expression value = value();
        in.expect("as");
        pairs.addAll(List.of(text(in.label()), value));
      } while (in.accept(","));
    }
    return CallParser.builtIn("jsonb_build_object", pairs, position);
  }

  private PathQuery.Shape shape() {
    PathQuery.Shape shape = PathQuery.Shape.ONE;
    if (in.at("with") || in.at("without")) {
      if (in.next().is("with")) {
        shape =
            !in.accept("unconditional") && in.accept("conditional")
                ? PathQuery.Shape.WRAPPED_IF_MANY
                : PathQuery.Shape.WRAPPED;
      }
      in.accept("array");
      in.expect("wrapper");
    }
    boolean omits = in.at("omit");
    if (in.acceptEither("keep", "omit")) {
      in.expect("quotes");
      in.accept("on", "scalar", "string");
    }
    if (omits && shape != PathQuery.Shape.ONE) {
      throw Tokens.invalid(
          position, "SQL/JSON QUOTES behavior must not be specified when WITH WRAPPER is used");
    }
    return omits ? PathQuery.Shape.UNQUOTED : shape;
  }

  /**
   * The value ON EMPTY and the one ON ERROR. The marker for DEFAULT stands for raising the error.
   */
  private Map<String, Expression> behaviours() {
    Map<String, Expression> behaviours = new HashMap<>();
    while (!in.at(")") && !behaviours.containsKey("error")) {
      Expression value;
      if (in.accept("default")) {
        value = expressions.expression();
      } else if (in.accept("empty")) {
        value = text(!in.accept("array") && in.accept("object") ? "{}" : "[]");
      } else {
        value =
            in.take(in.at("null") || in.at("error")).is("null")
                ? new Expression.NullLiteral(position)
                : new Expression.DefaultMarker(position);
      }
      in.expect("on");
      behaviours.put(
          in.take(in.at("error") || (in.at("empty") && behaviours.isEmpty())).text(), value);
    }
    return behaviours;
  }

  private Expression value() {
    Expression value = expressions.expression();
    return in.accept("format", "json") ? cast(value, "json") : value;
  }

  private boolean absentOnNull(boolean otherwise) {
    return in.accept("absent", "on", "null") || (!in.accept("null", "on", "null") && otherwise);
  }

  private boolean uniqueKeys() {
    boolean unique = in.accept("with", "unique");
    if (unique || in.accept("without", "unique")) {
      in.accept("keys");
    }
    return unique;
  }

  private Expression returning(Expression json, String otherwise) {
    return new Expression.TypeCast(
        json,
        in.accept("returning") ? formatted(new TypeParser(in).type()) : builtIn(otherwise),
        position);
  }

  private TypeName formatted(TypeName type) {
    in.accept("format", "json");
    return type;
  }

  private TypeName builtIn(String type) {
    return TypeParser.builtIn(type, List.of(), position);
  }

  private Expression cast(Expression value, String type) {
    return new Expression.TypeCast(value, builtIn(type), position);
  }

  private Expression call(String name, Expression... arguments) {
    return CallParser.builtIn(name, List.of(arguments), position);
  }

  private Expression text(String value) {
    return new Expression.StringLiteral(value, position);
  }

  private Expression truth(boolean value) {
    return new Expression.BooleanLiteral(value, position);
  }
}
