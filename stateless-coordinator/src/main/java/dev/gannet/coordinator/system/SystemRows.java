package dev.gannet.coordinator.system;

import com.google.common.collect.Lists;
import dev.gannet.coordinator.binder.Namespace;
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
import java.util.function.Supplier;

/**
 * The rows of the system tables that one statement reads, as inline files. A table's objects are
 * listed when it is first asked for, so that all its scans agree; only the columns that are read
 * are computed.
 */
public final class SystemRows {
  /** Caches know a file by its location, so each gets a new one. */
  private static final AtomicLong FILES = new AtomicLong();

  private record Listed<T>(SystemTable<T> table, List<T> objects) {}

  private final SystemTables tables;
  private final Session session;
  private final Supplier<Namespace> namespace;
  private final Map<Integer, Listed<?>> listed = new HashMap<>();

  public SystemRows(SystemTables tables, Session session, Supplier<Namespace> namespace) {
    this.tables = tables;
    this.session = session;
    this.namespace = namespace;
  }

  /** The number of a table's rows, if it is a system table. */
  public Optional<Integer> count(int oid) {
    return listed(oid).map(rows -> rows.objects().size());
  }

  /** Files that hold some columns of a table, if it is a system table. */
  public Optional<List<StoredFile>> files(int oid, List<StoredColumn> columns) {
    return listed(oid).map(rows -> files(rows, columns));
  }

  private Optional<Listed<?>> listed(int oid) {
    return tables.source(oid).map(table -> listed.computeIfAbsent(oid, _ -> list(table)));
  }

  private <T> Listed<T> list(SystemTable<T> table) {
    return new Listed<>(table, table.objects().apply(session, namespace.get()));
  }

  private <T> List<StoredFile> files(Listed<T> rows, List<StoredColumn> wanted) {
    List<StoredColumn> columns = wanted.stream().filter(column -> column.id() > 0).toList();
    List<StoredFile> files = new ArrayList<>();
    for (List<T> objects : Lists.partition(rows.objects(), InlineRows.MAX_ROWS)) {
      session.interrupts().check();
      Vector[] vectors =
          columns.stream()
              .map(column -> vector(rows.table().columns().get(column.id() - 1), objects))
              .toArray(Vector[]::new);
      String location = "system/" + session.identity().processId() + "-" + FILES.incrementAndGet();
      Batch batch = new Batch(vectors, objects.size());
      files.add(
          new StoredFile(
              files.size() + 1, InlineRows.file(location, DataFile.NO_BUCKET, columns, batch)));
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
