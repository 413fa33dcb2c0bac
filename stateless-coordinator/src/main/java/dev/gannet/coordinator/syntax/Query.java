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
      boolean recursive,
      @Nullable Search search,
      @Nullable Cycle cycle) {}

  /** SEARCH: a column by which a recursive query's rows can be sorted. */
  public record Search(boolean depthFirst, List<Name> columns, Name into) {}

  /** CYCLE: a column that marks the rows which repeat one on their path, and that path. */
  public record Cycle(
      List<Name> columns, Name mark, Expression marked, Expression unmarked, Name path) {}

  /** What a WITH query says about being computed once. */
  public enum Materialization {
    DEFAULT,
    ALWAYS,
    NEVER
  }

  /** One key of ORDER BY. */
  public record SortItem(Expression expression, boolean descending, boolean nullsFirst) {}

  /** A SELECT without FROM. */
  public static Query selecting(List<Expression> values) {
    return of(
        new QueryBody.Select(
            false,
            values.stream().map(value -> new QueryBody.Target(value, null)).toList(),
            List.of(),
            null,
            null,
            null));
  }

  /** A body with no clause around it. */
  public static Query of(QueryBody body) {
    return body instanceof Query query ? query : new Query(List.of(), body, List.of(), null, null);
  }

  /** Whether it has no clause but its body. */
  public boolean isBare() {
    return with.isEmpty() && orderBy.isEmpty() && offset == null && limit == null;
  }
}
