package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import java.util.ArrayList;
import java.util.List;

/** Parses what makes arrays, and what takes parts of arrays and rows. */
final class PartsParser {
  private final Tokens in;
  private final ExpressionParser expressions;

  PartsParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
  }

  /** What follows the word ARRAY. */
  Expression array(int position) {
    return in.at("(")
        ? new Expression.ArrayQuery(new QueryParser(in).inner(), position)
        : elements(position);
  }

  private Expression elements(int position) {
    in.enter();
    in.expect("[");
    List<Expression> elements =
        in.at("]")
            ? List.of()
            : in.at("[")
                ? in.list(() -> elements(in.position()))
                : in.list(expressions::expression);
    in.expect("]");
    in.leave();
    return new Expression.ArrayConstructor(elements, position);
  }

  /** An expression with the subscripts and fields that follow it. */
  Expression selections(Expression operand) {
    Expression selected = operand;
    while (in.at("[") || in.at(".")) {
      int position = in.position();
      if (in.accept(".", "*")) {
        return new Expression.FieldOf(selected, null, position);
      } else if (in.accept(".")) {
        selected = new Expression.FieldOf(selected, in.label(), position);
      } else {
        List<Expression.Subscript> subscripts = new ArrayList<>();
        while (in.accept("[")) {
          subscripts.add(subscript());
        }
        selected = new Expression.Subscripted(selected, subscripts, position);
      }
    }
    return selected;
  }

  private Expression.Subscript subscript() {
    Expression first = in.at(":") ? null : expressions.expression();
    Expression.Subscript subscript =
        in.accept(":")
            ? new Expression.Subscript(first, in.at("]") ? null : expressions.expression(), true)
            : new Expression.Subscript(null, first, false);
    in.expect("]");
    return subscript;
  }
}
