package dev.gannet.coordinator.deparse;

/**
 * An expression's text, and what decides whether it needs parentheses as an operand.
 *
 * @param symbol an operator's
 */
record Piece(String text, Piece.Shape shape, String symbol) {
  /** What is outermost in an expression, or what an operand belongs to. */
  enum Shape {
    /** A name, a constant, or something that brings its own brackets. */
    ATOM,
    CALL,
    OPERATOR,
    /** An IS test, or a subquery. */
    TEST,
    /** An operator with ANY or ALL of an array. */
    QUANTIFIED,
    AND,
    OR,
    NOT
  }

  Piece(String text, Shape shape) {
    this(text, shape, "");
  }

  static Piece atom(String text) {
    return new Piece(text, Shape.ATOM);
  }

  /** The text in the pretty style, where only arithmetic and logic go by their precedence. */
  String within(Shape parent, String parentSymbol, boolean first) {
    boolean inLogic = parent == Shape.AND || parent == Shape.OR || parent == Shape.NOT;
    boolean bare =
        switch (shape) {
          case ATOM, CALL -> true;
          case OPERATOR ->
              inLogic
                  || (rank(parentSymbol) > 0
                      && rank(symbol) + (first ? 1 : 0) > rank(parentSymbol));
          case TEST -> inLogic;
          case QUANTIFIED -> false;
          case AND, NOT -> parent == Shape.AND || parent == Shape.OR;
          case OR -> parent == Shape.OR;
        };
    return bare ? text : "(" + text + ")";
  }

  private static int rank(String symbol) {
    return switch (symbol) {
      case "+", "-" -> 2;
      case "*", "/", "%" -> 3;
      default -> 0;
    };
  }
}
