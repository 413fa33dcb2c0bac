package dev.gannet.functions.evaluation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.array.Constructs;
import dev.gannet.functions.array.Quantifier;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarFunction;
import dev.gannet.functions.registry.Volatility;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes what is constant in an expression, with the kernels that would compute it for rows. */
public final class Folding {
  private static final Batch ONE_ROW = new Batch(new Vector[0], 1);

  private Folding() {}

  /**
   * An expression of the same type and value, with literals for its constant parts and without the
   * branches that those rule out. Calls that are not immutable stay, and so does a constant part
   * that fails: it is an error only if a row reaches it.
   */
  public static Expr fold(Expr expression) {
    return expression.rewrite(node -> node instanceof Expr.Apply apply ? simplify(apply) : node);
  }

  /**
   * The value of an expression without columns or parameters. It raises the errors of its parts.
   */
  public static @Nullable Object evaluate(Expr expression) {
    if (expression instanceof Expr.Literal literal) {
      return literal.value();
    }
    return new Projection(List.of(expression)).apply(ONE_ROW, Scratch.OWNED).column(0).get(0);
  }

  private static Expr simplify(Expr.Apply apply) {
    boolean strict = apply.operator() instanceof Comparison;
    if (apply.operator() instanceof Signature signature) {
      ScalarFunction function = FunctionRegistry.builtIn().scalar(signature);
      if (function.volatility() != Volatility.IMMUTABLE) {
        return apply;
      }
      strict = function.strict();
    }
    if (strict && apply.arguments().stream().anyMatch(Folding::isNull)) {
      return new Expr.Literal(null, apply.type());
    } else if (apply.arguments().stream().allMatch(Expr.Literal.class::isInstance)) {
      return literalUnlessFailing(apply);
    } else if (apply.operator() == Form.AND) {
      return junction(apply, Expr.Literal.FALSE, Expr.Literal.TRUE);
    } else if (apply.operator() == Form.OR) {
      return junction(apply, Expr.Literal.TRUE, Expr.Literal.FALSE);
    } else if (apply.operator() == Form.CASE) {
      return caseOf(apply);
    }
    if (apply.operator().equals(Constructs.QUANTIFIED)) {
      return Quantifier.asInList(apply);
    }
    return apply.operator() == Form.COALESCE ? coalesce(apply) : apply;
  }

  private static Expr literalUnlessFailing(Expr.Apply apply) {
    try {
      return new Expr.Literal(evaluate(apply), apply.type());
    } catch (SqlError error) {
      if (error.state() == SqlState.INTERNAL_ERROR) {
        throw error;
      }
      return apply;
    }
  }

  private static Expr junction(Expr.Apply apply, Expr decisive, Expr neutral) {
    if (apply.arguments().contains(decisive)) {
      return decisive;
    }
    return withArguments(
        apply, apply.arguments().stream().filter(a -> !a.equals(neutral)).toList());
  }

  private static Expr caseOf(Expr.Apply apply) {
    List<Expr> arguments = apply.arguments();
    List<Expr> kept = new ArrayList<>();
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      if (arguments.get(i).equals(Expr.Literal.TRUE)) {
        kept.add(arguments.get(i + 1));
        return withArguments(apply, kept);
      } else if (!(arguments.get(i) instanceof Expr.Literal)) {
        kept.addAll(arguments.subList(i, i + 2));
      }
    }
    kept.add(arguments.getLast());
    return withArguments(apply, kept);
  }

  private static Expr coalesce(Expr.Apply apply) {
    List<Expr> kept = new ArrayList<>();
    for (Expr argument : apply.arguments()) {
      if (!isNull(argument)) {
        kept.add(argument);
        if (argument instanceof Expr.Literal) {
          break;
        }
      }
    }
    return withArguments(apply, kept);
  }

  /** For the forms that, given one argument, have its value. */
  private static Expr withArguments(Expr.Apply apply, List<Expr> arguments) {
    if (arguments.size() == 1 && arguments.getFirst() instanceof Expr.Literal literal) {
      return new Expr.Literal(literal.value(), apply.type());
    } else if (arguments.size() == 1 && arguments.getFirst().type().equals(apply.type())) {
      return arguments.getFirst();
    }
    return new Expr.Apply(apply.operator(), List.copyOf(arguments), apply.type());
  }

  private static boolean isNull(Expr expression) {
    return expression instanceof Expr.Literal literal && literal.value() == null;
  }
}
