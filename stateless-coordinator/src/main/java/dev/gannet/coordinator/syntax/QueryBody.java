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
   * @param distinctOn empty unless it is DISTINCT ON
   */
  record Select(
      boolean distinct,
      List<Target> targets,
      List<FromItem> from,
      @Nullable Expression where,
      @Nullable GroupBy groupBy,
      @Nullable Expression having,
      List<Expression> distinctOn,
      List<Window.Definition> windows)
      implements QueryBody {
    public Select(
        boolean distinct,
        List<Target> targets,
        List<FromItem> from,
        @Nullable Expression where,
        @Nullable GroupBy groupBy,
        @Nullable Expression having) {
      this(distinct, targets, from, where, groupBy, having, List.of(), List.of());
    }
  }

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
