package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the common subexpressions of some expressions, in time linear in their size. */
final class Terms {
  /** Terms compare by identity, so hashing one of these does not walk the tree below it. */
  private record Application(Operator operator, List<Term> arguments, SqlType type) {}

  private final Map<Expr, Term> leaves = new HashMap<>();
  private final Map<Application, Term> applications = new HashMap<>();

  /** The term of an expression whose value is wanted. */
  Term use(Expr expression) {
    Term term = intern(expression);
    term.countUse();
    return term;
  }

  private Term intern(Expr expression) {
    if (!(expression instanceof Expr.Apply apply)) {
      return leaves.computeIfAbsent(expression, leaf -> new Term(leaf, List.of()));
    }
    List<Term> arguments = new ArrayList<>();
    for (Expr argument : apply.arguments()) {
      arguments.add(intern(argument));
    }
    if (Effects.isVolatileCall(apply)) {
      return new Term(apply, arguments);
    }
    return applications.computeIfAbsent(
        new Application(apply.operator(), arguments, apply.type()),
        _ -> new Term(apply, arguments));
  }
}
