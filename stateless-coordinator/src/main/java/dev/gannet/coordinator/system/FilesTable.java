package dev.gannet.coordinator.system;

import dev.gannet.coordinator.session.Session;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.List;

/** {@code gannet.files}: the files of the database's tables, as the transaction sees them. */
public final class FilesTable {
  private record Row(Schema schema, Table table, StoredFile file) {
    DataFile data() {
      return file.data();
    }
  }

  private FilesTable() {}

  public static SystemTable<?> of() {
    return SystemTable.of(13_000, SystemSchema.GANNET, "files", FilesTable::rows)
        .column("schema_name", SqlType.TEXT, row -> row.schema().name())
        .column("table_name", SqlType.TEXT, row -> row.table().name())
        .column("table_oid", SqlType.OID, row -> row.table().oid())
        .column("file_id", SqlType.INT8, row -> row.file().id())
        .column("format", SqlType.TEXT, row -> row.data().format())
        .column(
            "location",
            SqlType.TEXT,
            row -> row.data().content() == null ? row.data().location() : null)
        .column(
            "bucket",
            SqlType.INT4,
            row -> row.data().bucket() == DataFile.NO_BUCKET ? null : row.data().bucket())
        .column("bytes", SqlType.INT8, row -> row.data().bytes())
        .column("row_groups", SqlType.INT4, row -> row.data().rowGroups().size())
        .column("rows", SqlType.INT8, row -> row.data().rows())
        .column("deleted_rows", SqlType.INT8, row -> row.file().deleted().getLongCardinality());
  }

  private static List<Row> rows(Session session) {
    Transaction transaction = session.transaction().metadata();
    List<Row> rows = new ArrayList<>();
    for (Schema schema : transaction.children(session.database().oid(), Schema.class)) {
      for (Table table : transaction.children(schema.oid(), Table.class)) {
        transaction.contents(table).files().forEach(file -> rows.add(new Row(schema, table, file)));
      }
    }
    return rows;
  }
}
