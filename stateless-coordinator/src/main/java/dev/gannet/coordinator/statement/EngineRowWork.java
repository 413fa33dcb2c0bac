package dev.gannet.coordinator.statement;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.ddl.RowWork;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes rows for statements of definition. */
record EngineRowWork(Engine engine) implements RowWork {
  @Override
  public void insert(Table table, BoundQuery query) {
    engine.insert(table, new QueryPlan(query), List.of());
  }

  @Override
  public @Nullable Object value(BoundQuery query) {
    try (Execution rows =
        engine.start(engine.request(new QueryPlan(query), List.of(), Destination.CLIENT))) {
      return requireNonNull(rows.next()).column(0).get(0);
    }
  }

  @Override
  public void checkNotNull(Table table, StoredColumn column) {
    new TableChecks(engine).notNull(table, column);
  }

  @Override
  public void checkCondition(Table table, Constraint check) {
    new TableChecks(engine).check(table, check);
  }

  @Override
  public void checkUnique(Table table, Index index) {
    new TableChecks(engine).unique(table, index);
  }

  @Override
  public List<DataFile> rewrite(Table before, Table after, Map<Integer, Expression> using) {
    return new TableRewrite(engine).files(before, after, using);
  }
}
