package dev.gannet.coordinator.optimizer.simplify;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Literal;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * Compares a date with a constant timestamp, or an integer with a constant numeric, in the narrow
 * type, so that scans can prune by it and test it in its stored form.
 */
final class UnwrapCast {
  /** Constants beyond this many digits are left alone, so that they fit in a bigint. */
  private static final int MAX_DIGITS = 18;

  private UnwrapCast() {}

  static Expr compare(Comparison comparison, Expr left, Expr right) {
    if (left instanceof Expr.Apply cast
        && cast.operator() == Form.CAST
        && !cast.type().hasModifier()
        && cast.arguments().size() == 1
        && right instanceof Literal literal) {
      Expr operand = cast.arguments().getFirst();
      if (operand.type().kind() == TypeKind.DATE
          && cast.type().kind() == TypeKind.TIMESTAMP
          && literal.value() instanceof Long micros
          && micros != Long.MIN_VALUE
          && micros != Long.MAX_VALUE) {
        Literal day = new Literal(Math.floorDiv(micros, Interval.MICROS_PER_DAY), SqlType.DATE);
        boolean exact = micros % Interval.MICROS_PER_DAY == 0;
        return narrowed(comparison, operand, day, exact)
            .orElse(Exprs.compare(comparison, left, right));
      }
      if (operand.type().kind().isInteger()
          && literal.value() instanceof Numeric number
          && number.isFinite()
          && number.decimal().precision() - number.decimal().scale() <= MAX_DIGITS) {
        BigDecimal floor = number.decimal().setScale(0, RoundingMode.FLOOR);
        boolean exact = floor.compareTo(number.decimal()) == 0;
        return narrowed(comparison, operand, Exprs.bigint(floor.longValueExact()), exact)
            .orElse(Exprs.compare(comparison, left, right));
      }
    }
    return Exprs.compare(comparison, left, right);
  }

  /**
   * @param floor the greatest narrow value that is not above the constant
   */
  private static Optional<Expr> narrowed(
      Comparison comparison, Expr operand, Literal floor, boolean exact) {
    if (exact) {
      return Optional.of(Exprs.compare(comparison, operand, floor));
    }
    return switch (comparison) {
      case LT, LE -> Optional.of(Exprs.compare(Comparison.LE, operand, floor));
      case GT, GE -> Optional.of(Exprs.compare(Comparison.GT, operand, floor));
      case EQ, NE -> Optional.empty();
    };
  }
}
