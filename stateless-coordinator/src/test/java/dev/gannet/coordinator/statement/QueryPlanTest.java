package dev.gannet.coordinator.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryPlanTest {
  private static final int TABLE = 1;

  private final QueryPlan query = new QueryPlan(scan());

  @Test
  void planIsKeptUntilATableDoublesOrHalves() {
    LogicalPlan first = planFor(1000);
    assertThat(planFor(1999)).isSameAs(first);
    assertThat(planFor(501)).isSameAs(first);

    LogicalPlan grown = planFor(2000);
    assertThat(grown).isNotSameAs(first);
    assertThat(planFor(1000)).isNotSameAs(grown);
  }

  @Test
  void tinyTablesAreAllAlike() {
    assertThat(planFor(0)).isSameAs(planFor(150));
  }

  private LogicalPlan planFor(long rows) {
    return query.plan(_ -> new TableStatistics(rows, Map.of()));
  }

  private static BoundQuery scan() {
    Variable n = new Variable(0, "n", SqlType.INT4);
    List<StoredColumn> columns = List.of(new StoredColumn(1, "n", SqlType.INT4, false));
    return new BoundQuery(
        new Relation.Scan(TABLE, "t", "t", columns, List.of(n)),
        List.of(new BoundQuery.Column("n", n, TABLE, 1)),
        List.of(),
        List.of());
  }
}
