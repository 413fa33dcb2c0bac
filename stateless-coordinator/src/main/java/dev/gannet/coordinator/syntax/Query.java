package dev.gannet.coordinator.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query: its body and the clauses that apply to the whole of it. */
public record Query(
    List<Cte> with,
    QueryBody body,
    List<SortItem> orderBy,
    @Nullable Expression offset,
    @Nullable Expression limit,
    boolean withTies)
    implements Statement, Statement.CopySource, QueryBody {
  public Query(
      List<Cte> with,
      QueryBody body,
      List<SortItem> orderBy,
      @Nullable Expression offset,
      @Nullable Expression limit) {
    this(with, body, orderBy, offset, limit, false);
  }

  /** One query of a WITH clause. The names, which may be fewer than its columns, rename them. */
  public record Cte(
      Name name,
      List<Name> columns,
      Materialization materialization,
      Query query,
      boolean recursive) {}

  /** What a WITH query says about being computed once. */
  public enum Materialization {
    DEFAULT,
    ALWAYS,
    NEVER
  }

  /** One key of ORDER BY. */
  public record SortItem(Expression expression, boolean descending, boolean nullsFirst) {}

  /** A body with no clause around it. */
  public static Query of(QueryBody body) {
    return body instanceof Query query ? query : new Query(List.of(), body, List.of(), null, null);
  }

  /** Whether it has no clause but its body. */
  public boolean isBare() {
    return with.isEmpty() && orderBy.isEmpty() && offset == null && limit == null;
  }
}
