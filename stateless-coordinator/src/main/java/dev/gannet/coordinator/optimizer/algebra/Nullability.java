package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Apply;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import java.util.BitSet;
import java.util.List;

/** What can be proved about NULLs, from constraints and conditions alone. */
public final class Nullability {
  private Nullability() {}

  /** The ids of a relation's outputs that are never NULL. */
  public static BitSet neverNull(Rel rel) {
    BitSet ids = new BitSet();
    switch (rel) {
      case Rel.Scan scan -> {
        for (int i = 0; i < scan.columns().size(); i++) {
          ids.set(scan.outputs().get(i).index(), scan.columns().get(i).notNull());
        }
      }
      case Rel.Filter(Rel input, Expr condition) -> {
        ids.or(neverNull(input));
        Exprs.forEachColumn(
            condition,
            column -> {
              if (rejectsNulls(condition, Exprs.ids(List.of(column)))) {
                ids.set(column.index());
              }
            });
      }
      case Rel.Project project -> assign(project.assignments(), project.input(), ids);
      case Rel.Aggregate aggregate -> assign(aggregate.keys(), aggregate.input(), ids);
      case Rel.Join join -> {
        if (join.kind() != Rel.Join.Kind.FULL) {
          ids.or(neverNull(join.left()));
        }
        if (join.kind() == Rel.Join.Kind.INNER) {
          ids.or(neverNull(join.right()));
        }
      }
      case Rel.Generate generate -> {
        ids.or(neverNull(generate.input()));
        ids.set(generate.values().getFirst().index(), generate.isSeries());
      }
      case Rel.Sort _, Rel.Limit _, Rel.Window _ -> ids.or(neverNull(rel.inputs().getFirst()));
      case Rel.Values _, Rel.Shared _, Rel.Union _, Rel.Recursion _, Rel.WorkTable _ -> {}
    }
    ids.and(Exprs.ids(rel.outputs()));
    return ids;
  }

  private static void assign(List<Rel.Assignment> assignments, Rel input, BitSet ids) {
    BitSet known = neverNull(input);
    assignments.forEach(each -> ids.set(each.column().index(), isNeverNull(each.value(), known)));
  }

  /** Whether an expression is never NULL, given the columns that are not. */
  public static boolean isNeverNull(Expr expression, BitSet known) {
    return switch (expression) {
      case Column column -> known.get(column.index());
      case Expr.Literal literal -> literal.value() != null;
      case Expr.Parameter _ -> false;
      case Apply apply ->
          switch (apply.operator()) {
            case Form.IS_NULL, Form.NOT_DISTINCT -> true;
            case Form.NULL_IF -> false;
            case Signature _ -> false;
            case Comparison _, Form _ ->
                apply.arguments().stream().allMatch(argument -> isNeverNull(argument, known));
          };
    };
  }

  /** Whether a condition cannot be true when all of these columns are NULL. */
  public static boolean rejectsNulls(Expr condition, BitSet ids) {
    if (condition instanceof Apply apply) {
      if (apply.operator() == Form.AND) {
        return apply.arguments().stream().anyMatch(argument -> rejectsNulls(argument, ids));
      }
      if (apply.operator() == Form.OR) {
        return apply.arguments().stream().allMatch(argument -> rejectsNulls(argument, ids));
      }
      if (apply.operator() == Form.NOT
          && apply.arguments().getFirst() instanceof Apply test
          && test.operator() == Form.IS_NULL) {
        return becomesNull(test.arguments().getFirst(), ids);
      }
    }
    return becomesNull(condition, ids);
  }

  private static boolean becomesNull(Expr expression, BitSet ids) {
    if (expression instanceof Apply apply) {
      return apply.operator() == Form.IN
          ? becomesNull(apply.arguments().getFirst(), ids)
          : Exprs.isStrict(apply.operator())
              && apply.arguments().stream().anyMatch(argument -> becomesNull(argument, ids));
    }
    return expression instanceof Column column && ids.get(column.index());
  }
}
