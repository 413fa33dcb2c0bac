package dev.gannet.coordinator.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What gives a query its rows. {@code TABLE t} arrives as {@code SELECT * FROM t}. */
public sealed interface QueryBody
    permits Query, Change, QueryBody.Select, QueryBody.ValuesList, QueryBody.Combination {

  /** One entry of a select list. */
  record Target(Expression expression, @Nullable String alias) {}

  /**
   * SELECT.
   *
   * @param groupBy null without the clause, and empty for {@code GROUP BY ()}
   */
  record Select(
      boolean distinct,
      List<Target> targets,
      List<FromItem> from,
      @Nullable Expression where,
      @Nullable List<Expression> groupBy,
      @Nullable Expression having)
      implements QueryBody {}

  /** VALUES. */
  record ValuesList(List<List<Expression>> rows) implements QueryBody {}

  /** A set operation, applied from left to right. Only a UNION has more than two operands. */
  record Combination(Kind kind, boolean all, List<QueryBody> operands) implements QueryBody {
    /** The SQL keyword. */
    public enum Kind {
      UNION,
      INTERSECT,
      EXCEPT
    }
  }
}
