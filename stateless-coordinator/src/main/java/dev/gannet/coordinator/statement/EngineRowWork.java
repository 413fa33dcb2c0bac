package dev.gannet.coordinator.statement;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.ddl.RowWork;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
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
  public long insert(Table table, BoundQuery query, List<Expr.Literal> parameters) {
    return engine.insert(table, new QueryPlan(query), parameters);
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
    throw SqlError.unsupported("adding NOT NULL to a table with rows");
  }

  @Override
  public void checkCondition(Table table, Constraint check) {
    throw SqlError.unsupported("adding a check to a table with rows");
  }

  @Override
  public void checkUnique(Table table, Index index) {
    throw SqlError.unsupported("adding a key to a table with rows");
  }

  @Override
  public List<DataFile> rewrite(Table before, Table after, Map<Integer, Expression> using) {
    throw SqlError.unsupported("rewriting a table");
  }
}
