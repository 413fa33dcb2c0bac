package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.TableQueries;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tests the rows that a table already has against a rule that it is to be given. */
public final class TableChecks {
  private final Engine engine;

  public TableChecks(Engine engine) {
    this.engine = engine;
  }

  public void notNull(Table table, StoredColumn column) {
    if (finds(table, queries -> queries.nulls(column))) {
      throw SqlError.of(
          SqlState.NOT_NULL_VIOLATION,
          "column \"%s\" of relation \"%s\" contains null values",
          column.name(),
          table.name());
    }
  }

  public void check(Table table, Constraint check) {
    if (finds(table, queries -> queries.violations(check))) {
      throw SqlError.of(
          SqlState.CHECK_VIOLATION,
          "check constraint \"%s\" of relation \"%s\" is violated by some row",
          check.name(),
          table.name());
    }
  }

  public void unique(Table table, Index index) {
    Optional<String> key = new UniqueKeys(engine, table).duplicate(index, files(table));
    if (key.isPresent()) {
      throw SqlError.of(
              SqlState.UNIQUE_VIOLATION, "could not create unique index \"%s\"", index.name())
          .detail("Key %s is duplicated.", key.get());
    }
  }

  private boolean finds(Table table, Function<TableQueries, BoundQuery> binding) {
    List<StoredFile> files = files(table);
    if (files.isEmpty()) {
      return false;
    }
    try (Execution execution =
        engine.start(
            engine.request(
                binding.apply(new TableQueries(engine.binder(), table)),
                files,
                Destination.CLIENT))) {
      return execution.next() != null;
    }
  }

  private List<StoredFile> files(Table table) {
    engine.transaction().requireUnchanged(table);
    return engine.transaction().contents(table).files();
  }
}
