package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Expression.Junction;
import dev.gannet.coordinator.syntax.Expression.Negation;
import dev.gannet.coordinator.syntax.Expression.NumberLiteral;
import dev.gannet.coordinator.syntax.Expression.Operation;
import dev.gannet.coordinator.syntax.Expression.Quantified;
import dev.gannet.coordinator.syntax.Expression.TruthTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the operators of expressions, by precedence climbing. */
final class ExpressionParser {
  /** PostgreSQL's precedence, loosest first. */
  private enum Level {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    MEMBERSHIP,
    OTHER_OPERATOR,
    ADDITION,
    MULTIPLICATION,
    EXPONENT,
    MODIFIER,
    SIGN,
    CAST
  }

  /** Where an expression stands, which decides the words that can continue it. */
  private enum Place {
    ANYWHERE,
    /** In a select list, where a keyword may be a label instead. */
    BEFORE_LABEL,
    /** Before AND, IN or NOT NULL, where keyword operators need parentheses. */
    RESTRICTED
  }

  private static final Set<String> MEMBERSHIP_WORDS =
      Set.of("between", "in", "like", "ilike", "similar");
  private static final Set<String> QUANTIFIERS = Set.of("any", "some", "all");

  private final Tokens in;

  ExpressionParser(Tokens in) {
    this.in = in;
  }

  Expression expression() {
    return tighterThan(Level.NONE, Place.ANYWHERE);
  }

  Expression beforeLabel() {
    return tighterThan(Level.NONE, Place.BEFORE_LABEL);
  }

  Expression restricted() {
    return tighterThan(Level.NONE, Place.RESTRICTED);
  }

  /** An expression with no infix operator outside parentheses. */
  Expression operand() {
    return tighterThan(Level.SIGN, Place.RESTRICTED);
  }

  private Expression tighterThan(Level floor, Place place) {
    in.enter();
    int start = in.position();
    Expression left = prefixed(place);
    for (Level level = nextLevel(place); level.compareTo(floor) > 0; level = nextLevel(place)) {
      left =
          switch (level) {
            case OR, AND -> junction(left, level, place);
            case IS -> test(left, start, place);
            case MEMBERSHIP -> membership(left, place);
            case MODIFIER -> modified(left, place);
            case CAST -> cast(left);
            default -> infix(left, level, place);
          };
    }
    in.leave();
    return left;
  }

  /** The level of the infix or postfix operator that is next, or NONE. */
  private Level nextLevel(Place place) {
    Token token = in.peek();
    if (token.kind() == Token.Kind.OPERATOR) {
      return symbolLevel(token.text());
    } else if (token.is("::")) {
      return Level.CAST;
    } else if (in.at("operator", "(")) {
      return Level.OTHER_OPERATOR;
    } else if (place == Place.RESTRICTED) {
      return in.at("is", "distinct") || in.at("is", "not", "distinct") ? Level.IS : Level.NONE;
    } else if (token.kind() != Token.Kind.WORD
        || (place == Place.BEFORE_LABEL && QueryParser.atLastWordOfTarget(in))) {
      return Level.NONE;
    }
    return switch (token.text()) {
      case "or" -> Level.OR;
      case "and" -> Level.AND;
      case "is", "isnull", "notnull" -> Level.IS;
      case "between", "in", "like", "ilike" -> Level.MEMBERSHIP;
      case "similar" -> in.peek(1).is("to") ? Level.MEMBERSHIP : Level.NONE;
      case "not" -> in.peek(1).isAny(MEMBERSHIP_WORDS) ? Level.MEMBERSHIP : Level.NONE;
      case "at" -> in.peek(1).is("time") || in.peek(1).is("local") ? Level.MODIFIER : Level.NONE;
      case "collate" -> Level.MODIFIER;
      default -> Level.NONE;
    };
  }

  private static Level symbolLevel(String symbol) {
    return switch (symbol) {
      case "=", "<>", "<", "<=", ">", ">=" -> Level.COMPARISON;
      case "+", "-" -> Level.ADDITION;
      case "*", "/", "%" -> Level.MULTIPLICATION;
      case "^" -> Level.EXPONENT;
      default -> Level.OTHER_OPERATOR;
    };
  }

  private Expression prefixed(Place place) {
    int position = in.position();
    if (place != Place.RESTRICTED && in.accept("not")) {
      return new Negation(tighterThan(Level.NOT, place), position);
    } else if (in.at("-") || in.at("+")) {
      String sign = in.next().text();
      Expression operand = tighterThan(Level.SIGN, place);
      // The sign is part of a number, so that -2147483648 is an integer.
      if (sign.equals("-") && operand instanceof NumberLiteral(String digits, _)) {
        return new NumberLiteral(
            digits.startsWith("-") ? digits.substring(1) : "-" + digits, position);
      }
      return new Operation(sign, List.of(operand), position);
    } else if (nextLevel(Place.RESTRICTED) == Level.OTHER_OPERATOR) {
      String symbol = symbol();
      return new Operation(symbol, List.of(tighterThan(Level.OTHER_OPERATOR, place)), position);
    }
    return new PrimaryParser(in).primary();
  }

  /** An operator, bare or as {@code OPERATOR(pg_catalog.+)}. */
  private String symbol() {
    if (!in.accept("operator", "(")) {
      return in.next().text();
    }
    if (!in.accept("pg_catalog", ".") && in.peek().isName()) {
      throw in.unsupported("an operator outside pg_catalog");
    }
    String symbol = in.expect(Token.Kind.OPERATOR).text();
    in.expect(")");
    return symbol;
  }

  private Expression junction(Expression first, Level level, Place place) {
    int position = in.position();
    List<Expression> operands = new ArrayList<>(List.of(first));
    while (nextLevel(place) == level) {
      in.next();
      operands.add(tighterThan(level, place));
    }
    return new Junction(
        level == Level.OR ? Junction.Kind.OR : Junction.Kind.AND, operands, position);
  }

  private Expression modified(Expression operand, Place place) {
    int position = in.position();
    if (in.accept("collate")) {
      return new Expression.Collated(operand, in.relationName(), position);
    } else if (in.accept("at", "local")) {
      return CallParser.builtIn("timezone", List.of(operand), position);
    }
    in.expect("at", "time", "zone");
    return CallParser.builtIn(
        "timezone", List.of(tighterThan(Level.MODIFIER, place), operand), position);
  }

  private Expression cast(Expression operand) {
    int position = in.next().start();
    return new Expression.TypeCast(operand, new TypeParser(in).type(), position);
  }

  private Expression infix(Expression left, Level level, Place place) {
    int position = in.position();
    String symbol = symbol();
    if (in.peek().isAny(QUANTIFIERS)) {
      return quantified(left, symbol, position);
    }
    Expression right =
        level == Level.COMPARISON ? lastOperand(level, place) : tighterThan(level, place);
    return new Operation(symbol, List.of(left, right), position);
  }

  /** The last operand of an operator that does not associate: {@code a = b = c} is an error. */
  private Expression lastOperand(Level level, Place place) {
    Expression operand = tighterThan(level, place);
    if (nextLevel(place) == level) {
      throw in.syntaxError();
    }
    return operand;
  }

  private Expression quantified(Expression operand, String symbol, int position) {
    boolean all = in.next().is("all");
    QueryParser queries = new QueryParser(in);
    if (in.at("(") && !queries.atQuery(0)) {
      in.next();
      Expression array = expression();
      in.expect(")");
      return new Expression.QuantifiedArray(operand, symbol, all, array, position);
    }
    return new Quantified(operand, symbol, all, queries.inner(), position);
  }

  private Expression test(Expression operand, int start, Place place) {
    Token first = in.next();
    int position = first.start();
    if (!first.is("is")) {
      return new Expression.NullTest(operand, first.is("notnull"), position);
    }
    boolean negated = in.accept("not");
    in.refuse("IS DOCUMENT", "document");
    if (in.accept("json")) {
      return new JsonCallParser(in, position).test(operand, start, negated);
    } else if (in.at("normalized") || in.peek(1).is("normalized")) {
      List<Expression> arguments =
          in.at("normalized")
              ? List.of(operand)
              : List.of(operand, new CallParser(in).normalForm());
      in.expect("normalized");
      Expression test = CallParser.builtIn("is_normalized", arguments, position);
      return negated ? new Negation(test, position) : test;
    } else if (in.accept("null")) {
      return new Expression.NullTest(operand, negated, position);
    } else if (in.accept("distinct")) {
      in.expect("from");
      return new Expression.DistinctTest(operand, lastOperand(Level.IS, place), negated, position);
    }
    Token truth = in.take(in.at("true") || in.at("false") || in.at("unknown"));
    return new TruthTest(operand, TruthTest.Truth.valueOf(truth.upperCase()), negated, position);
  }

  private Expression membership(Expression operand, Place place) {
    int position = in.position();
    boolean negated = in.accept("not");

    Token keyword = in.next();
    if (keyword.is("between")) {
      boolean symmetric = !in.accept("asymmetric") && in.accept("symmetric");
      Expression low = restricted();
      in.expect("and");
      Expression high = lastOperand(Level.MEMBERSHIP, place);
      return new Expression.Between(operand, low, high, symmetric, negated, position);
    } else if (keyword.is("similar")) {
      in.expect("to");
      List<Expression> pattern = new ArrayList<>(List.of(lastOperand(Level.MEMBERSHIP, place)));
      if (in.accept("escape")) {
        pattern.add(lastOperand(Level.MEMBERSHIP, place));
      }
      return new Operation(
          negated ? "!~" : "~",
          List.of(operand, CallParser.builtIn("similar_to_escape", pattern, position)),
          position);
    } else if (keyword.is("in")) {
      return within(operand, negated, position);
    }
    String symbol = (negated ? "!" : "") + (keyword.is("like") ? "~~" : "~~*");
    if (in.peek().isAny(QUANTIFIERS)) {
      return quantified(operand, symbol, position);
    }
    Expression pattern = lastOperand(Level.MEMBERSHIP, place);
    if (in.accept("escape")) {
      Expression escape = lastOperand(Level.MEMBERSHIP, place);
      pattern = CallParser.builtIn("like_escape", List.of(pattern, escape), position);
    }
    return new Operation(symbol, List.of(operand, pattern), position);
  }

  private Expression within(Expression operand, boolean negated, int position) {
    QueryParser queries = new QueryParser(in);
    if (!queries.atQuery(0)) {
      return new Expression.InList(operand, in.parenthesized(this::expression), negated, position);
    }
    Expression any = new Quantified(operand, "=", false, queries.inner(), position);
    return negated ? new Negation(any, position) : any;
  }
}
