package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Namespace;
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
import java.util.function.Supplier;

/** The stored and system tables that one statement reads. */
final class StatementTables implements TableFiles {
  private final Dispatcher dispatcher;
  private final PastTables past;
  private final Transaction transaction;
  private final SystemRows system;

  StatementTables(
      Services services, PastTables past, Session session, Supplier<Namespace> namespace) {
    this.past = past;
    dispatcher = services.dispatcher();
    transaction = session.transaction().metadata();
    system = new SystemRows(services.systemTables(), session, namespace);
  }

  @Override
  public List<StoredFile> of(TableScan scan) {
    Optional<PastTables.Contents> earlier = past.contents(scan.tableOid());
    Optional<Table> unfilled =
        earlier
            .map(PastTables.Contents::table)
            .or(() -> transaction.object(scan.tableOid(), Table.class))
            .filter(Table::unpopulated);
    if (unfilled.isPresent()) {
      throw SqlError.of(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "materialized view \"%s\" has not been populated",
              unfilled.get().name())
          .hint("Use the REFRESH MATERIALIZED VIEW command.");
    }
    return earlier
        .map(PastTables.Contents::files)
        .or(() -> system.files(scan.tableOid(), scan.columns()))
        .orElseGet(() -> TableFiles.in(transaction).of(scan));
  }

  TableStatistics statistics(int oid) {
    return system
        .count(oid)
        .map(rows -> new TableStatistics(rows, Map.of()))
        .or(
            () ->
                past.contents(oid)
                    .map(earlier -> dispatcher.statistics(earlier.table(), earlier.files())))
        .orElseGet(() -> dispatcher.statistics(transaction, oid));
  }
}
