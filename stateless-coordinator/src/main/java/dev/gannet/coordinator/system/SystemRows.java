package dev.gannet.coordinator.system;

import com.google.common.collect.Lists;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.metadata.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows of the system tables that one statement reads, as inline files. A table is computed when
 * it is first asked for, so that all its scans agree.
 */
public final class SystemRows {
  /** Caches know a file by its location, so each gets a new one. */
  private static final AtomicLong FILES = new AtomicLong();

  private final SystemTables tables;
  private final Session session;
  private final Map<Integer, List<StoredFile>> computed = new HashMap<>();

  public SystemRows(SystemTables tables, Session session) {
    this.tables = tables;
    this.session = session;
  }

  /** The files of a table, if it is a system table. */
  public Optional<List<StoredFile>> files(int oid) {
    return tables.source(oid).map(table -> computed.computeIfAbsent(oid, _ -> compute(table)));
  }

  private <T> List<StoredFile> compute(SystemTable<T> table) {
    List<StoredColumn> columns = table.definition().columns();
    List<StoredFile> files = new ArrayList<>();
    for (List<T> objects : Lists.partition(table.objects().apply(session), InlineRows.MAX_ROWS)) {
      Vector[] vectors =
          table.columns().stream().map(column -> vector(column, objects)).toArray(Vector[]::new);
      String location = "system/" + session.identity().processId() + "-" + FILES.incrementAndGet();
      Batch rows = new Batch(vectors, objects.size());
      files.add(
          new StoredFile(
              files.size() + 1, InlineRows.file(location, DataFile.NO_BUCKET, columns, rows)));
    }
    return files;
  }

  private static <T> Vector vector(SystemTable.Column<T> column, List<T> objects) {
    VectorBuilder builder = VectorBuilder.of(column.type());
    builder.reserve(objects.size());
    for (T object : objects) {
      builder.addValue(SystemValues.of(column.value().apply(object), column.type()));
    }
    return builder.build();
  }
}
