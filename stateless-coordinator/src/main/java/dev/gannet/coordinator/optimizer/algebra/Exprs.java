package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Apply;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Expr.Literal;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Makes expressions, and answers questions about them. */
public final class Exprs {
  private Exprs() {}

  public static Literal bigint(long value) {
    return new Literal(value, SqlType.INT8);
  }

  public static Literal nullOf(SqlType type) {
    return new Literal(null, type);
  }

  public static Expr predicate(Operator operator, Expr... arguments) {
    return new Apply(operator, List.of(arguments), SqlType.BOOL);
  }

  public static Expr compare(Comparison comparison, Expr left, Expr right) {
    return predicate(comparison, left, right);
  }

  public static Expr not(Expr operand) {
    return predicate(Form.NOT, operand);
  }

  public static Expr isNull(Expr operand) {
    return predicate(Form.IS_NULL, operand);
  }

  public static Expr coalesce(Expr first, Expr second) {
    return new Apply(Form.COALESCE, List.of(first, second), first.type());
  }

  public static Expr when(Expr condition, Expr then, Expr otherwise) {
    return condition.equals(Expr.Literal.TRUE)
        ? then
        : new Apply(Form.CASE, List.of(condition, then, otherwise), then.type());
  }

  public static Expr bigintOperator(String symbol, Expr left, Expr right) {
    return new Apply(
        Signature.of(symbol, TypeKind.INT8, TypeKind.INT8), List.of(left, right), SqlType.INT8);
  }

  /** A flat conjunction. */
  public static Expr and(List<Expr> conditions) {
    return Expr.and(
        conditions.stream().flatMap(condition -> condition.conjuncts().stream()).toList());
  }

  public static Expr and(Expr first, Expr second) {
    return and(List.of(first, second));
  }

  public static Expr or(List<Expr> conditions) {
    return switch (conditions.size()) {
      case 0 -> Expr.Literal.FALSE;
      case 1 -> conditions.getFirst();
      default -> new Apply(Form.OR, List.copyOf(conditions), SqlType.BOOL);
    };
  }

  /** The conditions of which one must hold for this one to. */
  public static List<Expr> disjuncts(Expr condition) {
    return condition instanceof Apply apply && apply.operator() == Form.OR
        ? apply.arguments().stream().flatMap(argument -> disjuncts(argument).stream()).toList()
        : List.of(condition);
  }

  /** Replaces columns, by id. */
  public static Expr substitute(Expr expression, Map<Integer, ? extends Expr> values) {
    return values.isEmpty()
        ? expression
        : expression.rewrite(
            node -> {
              Expr value = node instanceof Column column ? values.get(column.index()) : null;
              return value == null ? node : value;
            });
  }

  /** Whether it or any part of it passes a test. */
  public static boolean contains(Expr expression, Predicate<Expr> test) {
    if (test.test(expression)) {
      return true;
    }
    if (expression instanceof Apply apply) {
      for (Expr argument : apply.arguments()) {
        if (contains(argument, test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Passes each reference to a column to an action. */
  public static void forEachColumn(Expr expression, Consumer<Column> action) {
    if (expression instanceof Column column) {
      action.accept(column);
    } else if (expression instanceof Apply apply) {
      apply.arguments().forEach(argument -> forEachColumn(argument, action));
    }
  }

  public static BitSet ids(Collection<? extends Expr> expressions) {
    BitSet ids = new BitSet();
    expressions.forEach(expression -> forEachColumn(expression, column -> ids.set(column.index())));
    return ids;
  }

  public static boolean readsAny(Expr expression, BitSet ids) {
    return contains(expression, node -> node instanceof Column column && ids.get(column.index()));
  }

  public static boolean readsOnly(Expr expression, BitSet ids) {
    return !contains(expression, node -> node instanceof Column column && !ids.get(column.index()));
  }

  public static boolean readsNoColumn(Expr expression) {
    return !contains(expression, node -> node instanceof Column);
  }

  /** Whether any NULL argument makes the result NULL. */
  public static boolean isStrict(Operator operator) {
    return switch (operator) {
      case Signature signature -> FunctionRegistry.builtIn().scalar(signature).strict();
      case Comparison _ -> true;
      case Form form -> form == Form.NOT || form == Form.CAST || form == Form.ASSIGN;
    };
  }
}
