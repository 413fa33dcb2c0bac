package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses type names, and gives those that are keywords their names in {@code pg_type}. */
final class TypeParser {
  private static final Set<String> KEYWORD_TYPES =
      Keywords.words(
          """
          bigint bit boolean char character dec decimal float int integer interval json national
          nchar numeric real smallint time timestamp varchar
          """);

  private static final int REAL_BITS = 24;
  private static final int DOUBLE_BITS = 53;

  private static final List<String> FIELDS =
      List.of("year", "month", "day", "hour", "minute", "second");

  private final Tokens in;

  TypeParser(Tokens in) {
    this.in = in;
  }

  static TypeName builtIn(String name, List<Integer> modifiers, int position) {
    return new TypeName(new QualifiedName(List.of("pg_catalog", name), position), modifiers);
  }

  TypeName type() {
    in.refuse("SETOF", "setof");
    TypeName type;
    if (in.at("interval") && !in.at("interval", "(")) {
      type = withFields(builtIn("interval", List.of(), in.next().start()));
    } else if (atKeywordType()) {
      type = keywordType(List.of(1));
    } else {
      type = new TypeName(in.dottedName(in.take(in.peek().isTypeOrFunctionName())), modifiers());
    }
    // As in PostgreSQL, the declared sizes and dimensions mean nothing.
    boolean array = in.accept("array") || in.at("[");
    while (in.accept("[")) {
      if (!in.at("]")) {
        in.integer();
      }
      in.expect("]");
    }
    return array ? type.asArray() : type;
  }

  private boolean atKeywordType() {
    return in.peek().isAny(KEYWORD_TYPES) || in.at("double", "precision");
  }

  /** Whether a literal whose type is a keyword is next, rather than a column of that name. */
  boolean atTypedLiteral() {
    Token second = in.peek(1);
    return atKeywordType()
        && (second.kind() == Token.Kind.STRING
            || (second.is("(") && !in.at("json"))
            || second.isAny(Set.of("precision", "varying", "char", "character"))
            || ((second.is("with") || second.is("without")) && in.peek(2).is("time")));
  }

  Expression typedLiteral() {
    int position = in.position();
    boolean fieldsFollow = in.at("interval") && !in.at("interval", "(");
    // Unlike a cast to it, a literal of type "char" keeps all of its characters.
    TypeName type = keywordType(List.of());
    Token value = in.expect(Token.Kind.STRING);
    if (fieldsFollow) {
      type = withFields(type);
    }
    Expression literal = new Expression.StringLiteral(value.text(), value.start());
    return new Expression.TypeCast(literal, type, position);
  }

  private TypeName keywordType(List<Integer> defaultLength) {
    Token first = in.next();
    int position = first.start();
    return switch (first.text()) {
      case "smallint" -> builtIn("int2", List.of(), position);
      case "int", "integer" -> builtIn("int4", List.of(), position);
      case "bigint" -> builtIn("int8", List.of(), position);
      case "real" -> builtIn("float4", List.of(), position);
      case "float" -> builtIn(floatName(), List.of(), position);
      case "boolean" -> builtIn("bool", List.of(), position);
      case "dec", "decimal", "numeric" -> builtIn("numeric", modifiers(), position);
      case "varchar" -> builtIn("varchar", precision(), position);
      case "bit" -> builtIn(in.accept("varying") ? "varbit" : "bit", modifiers(), position);
      case "json" -> builtIn("json", List.of(), position);
      case "time", "timestamp" -> withZone(first.text(), position);
      case "double" -> {
        in.expect("precision");
        yield builtIn("float8", List.of(), position);
      }
      case "interval" -> builtIn("interval", precision(), position);
      default -> character(first, defaultLength);
    };
  }

  private TypeName character(Token first, List<Integer> defaultLength) {
    if (first.is("national")) {
      in.take(in.at("character") || in.at("char"));
    }
    if (in.accept("varying")) {
      return builtIn("varchar", precision(), first.start());
    }
    return builtIn("bpchar", in.at("(") ? precision() : defaultLength, first.start());
  }

  private String floatName() {
    int position = in.peek(1).start();
    List<Integer> precision = precision();
    int bits = precision.isEmpty() ? DOUBLE_BITS : precision.getFirst();
    if (bits < 1 || bits > DOUBLE_BITS) {
      throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE,
              "precision for type float must be %s",
              bits < 1 ? "at least 1 bit" : "less than 54 bits")
          .at(position);
    }
    return bits <= REAL_BITS ? "float4" : "float8";
  }

  private TypeName withZone(String name, int position) {
    List<Integer> precision = precision();
    boolean zoned = in.accept("with", "time");
    if (zoned || in.accept("without", "time")) {
      in.expect("zone");
    }
    return builtIn(zoned ? name + "tz" : name, precision, position);
  }

  private TypeName withFields(TypeName interval) {
    int first = nextField();
    if (first < 0) {
      return interval;
    }
    List<String> fields = new ArrayList<>(List.of(in.next().upperCase()));
    if (!FIELDS.get(first).equals("month") && first < FIELDS.size() - 1 && in.accept("to")) {
      // A range lies within year to month, or within day to second.
      fields.add(in.take(first == 0 ? in.at("month") : nextField() > first).upperCase());
    }
    return new TypeName(
        interval.name(),
        fields.getLast().equals("SECOND") ? precision() : List.of(),
        fields,
        false);
  }

  private int nextField() {
    return in.at(Token.Kind.WORD) ? FIELDS.indexOf(in.peek().text()) : -1;
  }

  /** One unsigned number in parentheses, or none. */
  private List<Integer> precision() {
    if (!in.accept("(")) {
      return List.of();
    }
    int precision = in.integer();
    in.expect(")");
    return List.of(precision);
  }

  /** Signed numbers in parentheses, or none. */
  List<Integer> modifiers() {
    return in.at("(")
        ? in.parenthesized(() -> in.accept("-") ? -in.integer() : in.integer())
        : List.of();
  }
}
