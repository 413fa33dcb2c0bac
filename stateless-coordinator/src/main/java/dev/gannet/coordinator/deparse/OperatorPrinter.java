package dev.gannet.coordinator.deparse;

import dev.gannet.coordinator.deparse.Piece.Shape;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Prints operators, and the predicates that PostgreSQL stores as operators. The casts shown are
 * those that its operators need, which are not always those that the binder made.
 */
record OperatorPrinter(Place place) {
  private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

  /** Within each of these, PostgreSQL has operators for every pair. */
  private static final List<Set<TypeKind>> FAMILIES =
      List.of(
          Set.of(TypeKind.INT2, TypeKind.INT4, TypeKind.INT8),
          Set.of(TypeKind.FLOAT4, TypeKind.FLOAT8),
          Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ),
          Set.of(TypeKind.NAME, TypeKind.TEXT));

  Piece operation(Expression.Operation operation) {
    String symbol = operation.symbol();
    Expression left = operation.operands().getFirst();
    Expression right = operation.operands().getLast();
    if (operation.operands().size() == 1) {
      return place.enclosed(
          symbol + " " + place.operand(place.expressions().shown(left), Shape.OPERATOR),
          Shape.OPERATOR,
          "");
    } else if (COMPARISONS.contains(symbol)) {
      return comparison(left, symbol, right);
    }
    boolean mixed = type(left).kind().isInteger() && type(right).kind().isInteger();
    Function<Expression, Piece> operand =
        mixed ? place.expressions()::own : place.expressions()::shown;
    return infix(List.of(operand.apply(left), operand.apply(right)), symbol, Shape.OPERATOR);
  }

  private Piece comparison(Expression left, String symbol, Expression right) {
    return infix(compared(left, right), symbol, Shape.OPERATOR);
  }

  private Piece infix(List<Piece> sides, String symbol, Shape shape) {
    return place.enclosed(
        place.operand(sides.getFirst(), shape, symbol, true)
            + " "
            + symbol
            + " "
            + place.operand(sides.getLast(), shape, symbol, false),
        shape,
        symbol);
  }

  /** Both sides of a comparison. */
  List<Piece> compared(Expression left, Expression right) {
    return List.of(
        place.expressions().as(left, comparedAs(type(left), type(right))),
        place.expressions().as(right, comparedAs(type(right), type(left))));
  }

  /** The type that a value is given for comparing it with another. */
  private static SqlType comparedAs(SqlType own, SqlType other) {
    TypeKind kind = own.kind();
    if (kind == TypeKind.UNKNOWN) {
      return other.kind() == TypeKind.UNKNOWN ? own : comparedAs(other, other);
    } else if (kind == TypeKind.VARCHAR) {
      return other.kind() == TypeKind.BPCHAR ? SqlType.BPCHAR : SqlType.TEXT;
    } else if (FAMILIES.stream()
        .anyMatch(family -> family.contains(kind) && family.contains(other.kind()))) {
      return own;
    } else if (kind.isInteger() || kind == TypeKind.NUMERIC) {
      return switch (other.kind()) {
        case FLOAT4, FLOAT8 -> SqlType.FLOAT8;
        case NUMERIC -> SqlType.NUMERIC;
        default -> own;
      };
    }
    return kind == TypeKind.BPCHAR && other.kind() == TypeKind.TEXT ? other : own;
  }

  private SqlType type(Expression node) {
    return place.trace().type(node).base().withoutModifier();
  }

  Piece junction(Shape shape, List<Piece> operands) {
    if (operands.size() == 1) {
      return operands.getFirst();
    }
    return place.enclosed(
        operands.stream()
            .map(operand -> place.operand(operand, shape))
            .collect(Collectors.joining(" " + shape + " ")),
        shape,
        "");
  }

  Piece distinct(Expression.DistinctTest test) {
    Piece distinct = infix(compared(test.left(), test.right()), "IS DISTINCT FROM", Shape.TEST);
    return test.negated()
        ? place.enclosed("NOT " + place.operand(distinct, Shape.NOT), Shape.NOT, "")
        : distinct;
  }

  Piece between(Expression.Between between) {
    Piece forward = range(between, between.low(), between.high());
    return between.symmetric()
        ? junction(
            between.negated() ? Shape.AND : Shape.OR,
            List.of(forward, range(between, between.high(), between.low())))
        : forward;
  }

  private Piece range(Expression.Between between, Expression low, Expression high) {
    Expression value = between.operand();
    return between.negated()
        ? junction(Shape.OR, List.of(comparison(value, "<", low), comparison(value, ">", high)))
        : junction(Shape.AND, List.of(comparison(value, ">=", low), comparison(value, "<=", high)));
  }

  /** Constants become an array, and anything else a chain of comparisons. */
  Piece inList(Expression.InList in) {
    String symbol = in.negated() ? "<>" : "=";
    SqlType element = elementType(in);
    if (element.kind() == TypeKind.UNKNOWN) {
      return junction(
          in.negated() ? Shape.AND : Shape.OR,
          in.values().stream().map(value -> comparison(in.operand(), symbol, value)).toList());
    }
    SqlType compared = comparedAs(element, element);
    Piece array =
        Piece.atom(
            "ARRAY["
                + Place.list(in.values(), value -> place.expressions().as(value, element).text())
                + "]");
    Piece left = place.expressions().as(in.operand(), comparedAs(type(in.operand()), compared));
    return quantified(
        left,
        symbol,
        in.negated(),
        compared.equals(element) ? array : place.cast(array, compared.array()));
  }

  Piece quantified(Piece left, String symbol, boolean all, Piece array) {
    return place.enclosed(
        place.operand(left, Shape.QUANTIFIED)
            + " "
            + symbol
            + (all ? " ALL (" : " ANY (")
            + array.text()
            + ")",
        Shape.QUANTIFIED,
        "");
  }

  /**
   * The type that a list of constants shares with the value sought, or UNKNOWN if it is no such
   * list.
   */
  private SqlType elementType(Expression.InList in) {
    SqlType common = type(in.operand());
    if (in.values().size() == 1 || common.isArray() || common.kind() == TypeKind.ROW) {
      return SqlType.UNKNOWN;
    }
    for (Expression value : in.values()) {
      Expression constant = value instanceof Expression.TypeCast cast ? cast.operand() : value;
      if (!Literals.isUntyped(constant) && !(constant instanceof Expression.NumberLiteral)) {
        return SqlType.UNKNOWN;
      } else if (!Literals.isUntyped(value)
          && !Casts.allowed(type(value), common, CastContext.IMPLICIT)) {
        common = type(value);
      }
    }
    return common;
  }
}
