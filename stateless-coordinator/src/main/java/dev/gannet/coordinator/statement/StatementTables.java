package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.dispatch.Dispatcher;
import dev.gannet.coordinator.dispatch.TableFiles;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.system.SystemRows;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Transaction;
import java.util.List;
import java.util.Map;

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
