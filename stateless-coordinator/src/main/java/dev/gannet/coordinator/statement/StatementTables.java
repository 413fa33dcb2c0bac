package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.dispatch.Dispatcher;
import dev.gannet.coordinator.dispatch.TableFiles;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.system.SystemRows;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stored and system tables that one statement reads. */
final class StatementTables implements TableFiles {
  private final Dispatcher dispatcher;
  private final Transaction transaction;
  private final SystemRows system;

  StatementTables(Services services, Session session) {
    dispatcher = services.dispatcher();
    transaction = session.transaction().metadata();
    system = new SystemRows(services.systemTables(), session);
  }

  @Override
  public List<StoredFile> of(TableScan scan) {
    Optional<Table> unfilled =
        transaction.object(scan.tableOid(), Table.class).filter(Table::unpopulated);
    if (unfilled.isPresent()) {
      throw SqlError.of(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "materialized view \"%s\" has not been populated",
              unfilled.get().name())
          .hint("Use the REFRESH MATERIALIZED VIEW command.");
    }
    return system.files(scan.tableOid()).orElseGet(() -> TableFiles.in(transaction).of(scan));
  }

  TableStatistics statistics(int oid) {
    return system
        .files(oid)
        .map(
            files ->
                new TableStatistics(
                    files.stream().mapToLong(file -> file.data().rows()).sum(), Map.of()))
        .orElseGet(() -> dispatcher.statistics(transaction, oid));
  }
}
