package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.OptionalInt;

/** An expression with what the compiler needs to know of it. Equal expressions are one term. */
final class Term {
  private static final int NO_COLUMN = -1;

  /** Several columns, or a volatile call: more than any one column's value decides the result. */
  private static final int MANY = -2;

  private final Expr expression;
  private final List<Term> arguments;
  private final int column;
  private final boolean isVolatile;
  private int uses;

  Term(Expr expression, List<Term> arguments) {
    this.expression = expression;
    this.arguments = arguments;
    boolean anyVolatile = Effects.isVolatileCall(expression);
    int read = expression instanceof Expr.Column(int index, SqlType _) ? index : NO_COLUMN;
    for (Term argument : arguments) {
      argument.countUse();
      anyVolatile |= argument.isVolatile;
      if (argument.column != NO_COLUMN) {
        read = read == NO_COLUMN || read == argument.column ? argument.column : MANY;
      }
    }
    this.isVolatile = anyVolatile;
    this.column = anyVolatile ? MANY : read;
  }

  Expr expression() {
    return expression;
  }

  List<Term> arguments() {
    return arguments;
  }

  Term argument(int index) {
    return arguments.get(index);
  }

  boolean isVolatile() {
    return isVolatile;
  }

  /** The one column whose value decides this term's, if there is such a column. */
  OptionalInt onlyColumn() {
    return column >= 0 ? OptionalInt.of(column) : OptionalInt.empty();
  }

  void countUse() {
    uses++;
  }

  boolean isShared() {
    return uses > 1;
  }
}
