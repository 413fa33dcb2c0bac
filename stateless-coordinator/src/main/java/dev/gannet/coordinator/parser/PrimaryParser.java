package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Expression.Branch;
import dev.gannet.coordinator.syntax.Expression.StringLiteral;
import dev.gannet.coordinator.syntax.Expression.TypeCast;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Parses the expressions that operators are applied to. */
final class PrimaryParser {
  static final Set<String> SESSION_KEYWORDS =
      Keywords.words(
          """
          current_catalog current_date current_role current_schema current_time current_timestamp
          current_user localtime localtimestamp session_user system_user user
          """);

  private final Tokens in;
  private final ExpressionParser expressions;

  PrimaryParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
  }

  Expression primary() {
    int position = in.position();
    return switch (in.peek().kind()) {
      case NUMBER -> new Expression.NumberLiteral(in.next().text(), position);
      case STRING -> string();
      case BIT_STRING -> throw in.unsupported("a bit string");
      case PARAMETER -> new PartsParser(in).selections(placeholder());
      case QUOTED_NAME -> named();
      case WORD -> word();
      case OPERATOR, PUNCTUATION, END -> parenthesized();
    };
  }

  private StringLiteral string() {
    Token token = in.expect(Token.Kind.STRING);
    return new StringLiteral(token.text(), token.start());
  }

  private Expression placeholder() {
    Token token = in.next();
    try {
      return new Expression.Placeholder(Integer.parseInt(token.text()), token.start());
    } catch (NumberFormatException e) {
      String message = "parameter number too large at or near \"$" + token.text() + "\"";
      throw Tokens.invalid(token.start(), message).causedBy(e);
    }
  }

  private Expression parenthesized() {
    int position = in.position();
    QueryParser queries = new QueryParser(in);
    Expression inner;
    if (queries.atQuery(0)) {
      inner = new Expression.ScalarQuery(queries.inner(), position);
    } else {
      List<Expression> fields = in.parenthesized(expressions::expression);
      inner = fields.size() == 1 ? fields.getFirst() : new Expression.Row(fields, position);
    }
    return inner instanceof Expression.Row row && in.at("overlaps")
        ? overlaps(row)
        : new PartsParser(in).selections(inner);
  }

  private Expression overlaps(Expression.Row left) {
    int position = in.next().start();
    in.accept("row");
    List<Expression> right = in.parenthesized(expressions::expression);
    if (left.fields().size() != 2 || right.size() != 2) {
      throw Tokens.invalid(position, "wrong number of parameters in OVERLAPS expression");
    }
    return CallParser.builtIn(
        "overlaps", Stream.concat(left.fields().stream(), right.stream()).toList(), position);
  }

  private Expression word() {
    int position = in.position();

    TypeParser types = new TypeParser(in);
    CallParser calls = new CallParser(in);
    if (in.accept("array")) {
      return new PartsParser(in).array(position);
    } else if (in.accept("null")) {
      return new Expression.NullLiteral(position);
    } else if (in.at("true") || in.at("false")) {
      return new Expression.BooleanLiteral(in.next().is("true"), position);
    } else if (in.accept("default")) {
      return new Expression.DefaultMarker(position);
    } else if (in.accept("case")) {
      return caseWhen(position);
    } else if (in.accept("cast")) {
      in.expect("(");
      Expression operand = expressions.expression();
      in.expect("as");
      TypeName type = types.type();
      in.expect(")");
      return new TypeCast(operand, type, position);
    } else if (in.peek().isAny(SESSION_KEYWORDS) && !in.at("current_schema", "(")) {
      return sessionKeyword();
    } else if (types.atTypedLiteral()) {
      return types.typedLiteral();
    } else if (in.at("exists", "(")) {
      in.next();
      return new Expression.ExistsQuery(new QueryParser(in).inner(), position);
    } else if (in.at("row", "(")) {
      in.next();
      List<Expression> fields =
          in.accept("(", ")") ? List.of() : in.parenthesized(expressions::expression);
      Expression.Row row = new Expression.Row(fields, position);
      return in.at("overlaps") ? overlaps(row) : row;
    }
    return calls.atSpecial() ? calls.special() : named();
  }

  private Expression sessionKeyword() {
    Token keyword = in.next();
    Integer precision = null;
    if (keyword.text().contains("time") && in.accept("(")) {
      precision = in.integer();
      in.expect(")");
    }
    return new Expression.SessionKeyword(keyword.text(), precision, keyword.start());
  }

  private Expression caseWhen(int position) {
    Expression operand = in.at("when") ? null : expressions.expression();
    List<Branch> branches = new ArrayList<>();
    do {
      int whenPosition = in.position();
      in.expect("when");
      Expression when = expressions.expression();
      in.expect("then");
      branches.add(new Branch(when, expressions.expression(), whenPosition));
    } while (in.at("when"));
    Expression otherwise = in.accept("else") ? expressions.expression() : null;
    in.expect("end");
    return new Expression.CaseWhen(operand, branches, otherwise, position);
  }

  /** A column, {@code t.*}, a call, or a literal after the name of its type. */
  private Expression named() {
    Token first = in.take(in.peek().isName() || in.peek().isTypeOrFunctionName());
    QualifiedName name =
        first.isName()
            ? in.dottedName(first)
            : new QualifiedName(List.of(first.text()), first.start());
    if (name.parts().size() > 1 || first.isTypeOrFunctionName()) {
      if (in.at(Token.Kind.STRING) || (in.at("(") && in.peekPast(0).kind() == Token.Kind.STRING)) {
        TypeName type = new TypeName(name, new TypeParser(in).modifiers());
        return new TypeCast(string(), type, first.start());
      } else if (in.at("(")) {
        return new CallParser(in).call(name);
      }
    }
    if (!first.isName()) {
      throw in.syntaxError();
    }
    return in.accept(".", "*")
        ? new Expression.Star(name.parts(), first.start())
        : new PartsParser(in).selections(new Expression.ColumnName(name));
  }
}
