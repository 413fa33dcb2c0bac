package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import java.util.function.Predicate;

/** What evaluating an expression may do besides giving a value. */
public final class Effects {
  private Effects() {}

  /** Whether two evaluations on one row may differ, so that it may not be copied or merged. */
  public static boolean isVolatile(Expr expression) {
    return anyNode(expression, Effects::isVolatileCall);
  }

  /** Whether some row may raise an error, so that it may not be moved to rows that it skips. */
  public static boolean canFail(Expr expression) {
    return anyNode(expression, Effects::canFailItself);
  }

  static boolean isVolatileCall(Expr expression) {
    return expression instanceof Expr.Apply apply
        && apply.operator() instanceof Signature signature
        && FunctionRegistry.builtIn().scalar(signature).volatility() == Volatility.VOLATILE;
  }

  private static boolean anyNode(Expr expression, Predicate<Expr.Apply> test) {
    if (!(expression instanceof Expr.Apply apply)) {
      return false;
    }
    for (Expr argument : apply.arguments()) {
      if (anyNode(argument, test)) {
        return true;
      }
    }
    return test.test(apply);
  }

  private static boolean canFailItself(Expr.Apply apply) {
    return switch (apply.operator()) {
      case Comparison _ -> false;
      case Signature signature -> FunctionRegistry.builtIn().scalar(signature).canFail();
      case Form form ->
          (form == Form.CAST || form == Form.ASSIGN)
              && castCanFail(apply.arguments().getFirst().type(), apply.type());
    };
  }

  /** Whether some value of one type has no counterpart in another. */
  private static boolean castCanFail(SqlType from, SqlType to) {
    if (from.equals(to)) {
      return false;
    } else if (to.hasModifier()) {
      return true;
    }
    boolean widens =
        (from.kind().isInteger() || from.kind() == TypeKind.FLOAT4)
            && to.kind() != TypeKind.OID
            && Casts.allowed(from, to, CastContext.IMPLICIT);
    return !widens && !from.withoutModifier().equals(to) && !to.kind().isText();
  }
}
