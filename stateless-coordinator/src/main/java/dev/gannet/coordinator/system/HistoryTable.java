package dev.gannet.coordinator.system;

import dev.gannet.coordinator.session.Session;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.History;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import java.util.List;

/**
 * {@code gannet.table_history}: the retained commits to the database's tables, dropped ones
 * included.
 */
public final class HistoryTable {
  private record Row(String schema, History.Change change) {}

  private HistoryTable() {}

  public static SystemTable<?> of() {
    return SystemTable.of(13_100, SystemSchema.GANNET, "table_history", HistoryTable::rows)
        .column("schema_name", SqlType.TEXT, Row::schema)
        .column("table_name", SqlType.TEXT, row -> row.change().table().name())
        .column("table_oid", SqlType.OID, row -> row.change().table().oid())
        .column("version", SqlType.TEXT, row -> text(row.change().version()))
        .column("committed_at", SqlType.TIMESTAMPTZ, row -> row.change().time())
        .column("operation", SqlType.TEXT, row -> row.change().operation())
        .column("rows_added", SqlType.INT8, row -> row.change().rowsAdded())
        .column("rows_deleted", SqlType.INT8, row -> row.change().rowsDeleted())
        .column("files_added", SqlType.INT8, row -> row.change().filesAdded());
  }

  /** Of one width, so that the texts sort as the versions do. */
  private static String text(Version version) {
    return "%04x-%016x-%04x".formatted(version.incarnation(), version.commit(), version.order());
  }

  private static List<Row> rows(Session session) {
    Transaction transaction = session.transaction().metadata();
    return transaction.history().changes(session.database()).stream()
        .map(
            change ->
                new Row(
                    transaction.object(change.table().schema()).map(CatalogObject::name).orElse(""),
                    change))
        .toList();
  }
}
