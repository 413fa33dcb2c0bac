package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Effects;
import java.util.List;

/** Arithmetic on the offset and count of a LIMIT. */
public final class RowLimits {
  /** As an offset it skips no row, and as a count it takes all. */
  public static final Expr.Literal NONE = new Expr.Literal(null, SqlType.INT8);

  /** Beyond this a limit saves nothing, and a sum of two might overflow. */
  private static final long MAX_USEFUL = Integer.MAX_VALUE;

  private RowLimits() {}

  /** The input rows that a limit can use at most, or NULL. Bad values are the limit's to report. */
  public static Expr rowsNeeded(Expr offset, Expr count) {
    if (count.equals(NONE)) {
      return NONE;
    }
    if (offset instanceof Expr.Literal skip && count instanceof Expr.Literal(Long take, var _)) {
      long skipped = skip.value() instanceof Long value ? value : 0;
      return Math.min(skipped, take) >= 0 && Math.max(skipped, take) <= MAX_USEFUL
          ? Exprs.bigint(skipped + take)
          : NONE;
    }
    if (Effects.isVolatile(offset) || Effects.isVolatile(count)) {
      return NONE;
    }
    Expr skipped = Exprs.coalesce(offset, Exprs.bigint(0));
    return Exprs.when(
        Exprs.and(List.of(isUseful(skipped), isUseful(count))),
        Exprs.bigintOperator("+", skipped, count),
        NONE);
  }

  private static Expr isUseful(Expr rows) {
    return Exprs.and(
        List.of(
            Exprs.compare(Comparison.GE, rows, Exprs.bigint(0)),
            Exprs.compare(Comparison.LE, rows, Exprs.bigint(MAX_USEFUL))));
  }
}
