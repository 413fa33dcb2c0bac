package dev.gannet.coordinator.statement;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.Optimizer;
import dev.gannet.coordinator.optimizer.TableStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A bound query, and its plan once one is needed. Sessions may share it. */
final class QueryPlan {
  /** A plan is made again when a table's rows have grown or shrunk by this factor. */
  private static final int STALE_FACTOR = 2;

  /** Among tables smaller than this, any plan is fast. */
  private static final long FEW_ROWS = 100;

  /** A plan, and the rows that it took its tables to have, by OID. */
  private record Optimized(LogicalPlan plan, Map<Integer, Long> tableRows) {}

  private final BoundQuery query;
  private final Map<Integer, QueryPlan> writes = new HashMap<>();
  private volatile @Nullable Optimized optimized;

  QueryPlan(BoundQuery query) {
    this.query = query;
    query
        .writes()
        .forEach(
            write ->
                writes.put(
                    write.id(),
                    new QueryPlan(
                        new BoundQuery(
                            write.rows(),
                            List.of(),
                            query.parameterTypes(),
                            query.sessionValues()))));
  }

  /** That of the rows of one of the statement's writes. */
  QueryPlan of(BoundWrite write) {
    return requireNonNull(writes.get(write.id()));
  }

  BoundQuery query() {
    return query;
  }

  /**
   * A plan that suits the tables as they are now. Two sessions may both make one; either will do.
   */
  LogicalPlan plan(IntFunction<TableStatistics> statistics) {
    Optimized last = optimized;
    if (last == null || isStale(last, statistics)) {
      Map<Integer, Long> tableRows = new HashMap<>();
      IntFunction<TableStatistics> noting =
          oid -> {
            TableStatistics table = statistics.apply(oid);
            tableRows.put(oid, table.rows());
            return table;
          };
      last = new Optimized(Optimizer.optimize(query.relation(), noting), tableRows);
      optimized = last;
    }
    return last.plan();
  }

  private static boolean isStale(Optimized last, IntFunction<TableStatistics> statistics) {
    for (Map.Entry<Integer, Long> table : last.tableRows().entrySet()) {
      long then = Math.max(FEW_ROWS, table.getValue());
      long now = Math.max(FEW_ROWS, statistics.apply(table.getKey()).rows());
      if (now >= then * STALE_FACTOR || then >= now * STALE_FACTOR) {
        return true;
      }
    }
    return false;
  }
}
