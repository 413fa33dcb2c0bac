package dev.gannet.coordinator.optimizer.simplify;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Apply;
import dev.gannet.core.expression.Expr.Literal;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Effects;
import dev.gannet.functions.evaluation.Folding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies the scalar rules from the leaves up. */
public final class Simplifier {
  private Simplifier() {}

  public static Expr simplify(Expr expression) {
    return Folding.fold(expression)
        .rewrite(node -> node instanceof Apply apply ? step(apply) : node);
  }

  /** Simplifies what a filter or join tests, where NULL is as good as false. */
  public static Expr simplifyCondition(Expr condition) {
    Set<Expr> seen = new HashSet<>();
    List<Expr> conjuncts = new ArrayList<>();
    for (Expr conjunct : simplify(condition).conjuncts()) {
      if (conjunct instanceof Literal) {
        return Expr.Literal.FALSE;
      }
      for (Expr factor : FactorDisjunction.apply(conjunct).conjuncts()) {
        if (seen.add(factor) || Effects.isVolatile(factor)) {
          conjuncts.add(factor);
        }
      }
    }
    return Expr.and(conjuncts);
  }

  private static Expr step(Apply apply) {
    return switch (apply.operator()) {
      case Form.AND -> connect(Form.AND, apply.arguments());
      case Form.OR -> connect(Form.OR, apply.arguments());
      case Form.NOT -> negate(apply.arguments().getFirst());
      case Comparison comparison -> compare(comparison, apply);
      case Form _, Signature _ -> apply;
    };
  }

  private static Expr connect(Form connective, List<Expr> operands) {
    Expr neutral = connective == Form.AND ? Expr.Literal.TRUE : Expr.Literal.FALSE;
    Expr decisive = connective == Form.AND ? Expr.Literal.FALSE : Expr.Literal.TRUE;
    List<Expr> kept = new ArrayList<>();
    for (Expr operand : operands) {
      if (operand.equals(decisive)) {
        return decisive;
      }
      if (operand instanceof Apply nested && nested.operator() == connective) {
        kept.addAll(nested.arguments());
      } else if (!operand.equals(neutral)) {
        kept.add(operand);
      }
    }
    return connective == Form.AND ? Expr.and(kept) : Exprs.or(kept);
  }

  /** Moves NOT to the leaves. Every type has a total order, so comparisons can be negated. */
  private static Expr negate(Expr operand) {
    if (!(operand instanceof Apply apply)) {
      return Exprs.not(operand);
    }
    List<Expr> arguments = apply.arguments();
    return switch (apply.operator()) {
      case Form.NOT -> arguments.getFirst();
      case Form.AND -> connect(Form.OR, arguments.stream().map(Simplifier::negate).toList());
      case Form.OR -> connect(Form.AND, arguments.stream().map(Simplifier::negate).toList());
      case Comparison comparison -> new Apply(comparison.negated(), arguments, SqlType.BOOL);
      case Form _, Signature _ -> Exprs.not(operand);
    };
  }

  /** Puts a constant on the right, where scans and estimates look for it. */
  private static Expr compare(Comparison comparison, Apply apply) {
    Expr left = apply.arguments().get(0);
    Expr right = apply.arguments().get(1);
    return Exprs.readsNoColumn(left) && !Exprs.readsNoColumn(right)
        ? UnwrapCast.compare(comparison.mirrored(), right, left)
        : UnwrapCast.compare(comparison, left, right);
  }
}
