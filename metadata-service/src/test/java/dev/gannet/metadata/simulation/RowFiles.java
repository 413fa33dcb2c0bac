package dev.gannet.metadata.simulation;

import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.objectstore.ObjectStore;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Does an executor's work, for rows that are single numbers. */
final class RowFiles {
  static final StoredColumn COLUMN = new StoredColumn(1, "c1", SqlType.INT8, false);

  private static final String INLINE = "inline";

  /** Statistics so large that a change with them needs a manifest. */
  private static final Map<Integer, ColumnStatistics> BULKY =
      Map.of(
          1,
          new ColumnStatistics(
              new ColumnBounds(1, 0, null, null), 0, Bytes.of("x".repeat(65_000))));

  private final ObjectStore objects;

  RowFiles(ObjectStore objects) {
    this.objects = objects;
  }

  static boolean isInline(String location) {
    return location.endsWith(INLINE);
  }

  static DataFile inline(String prefix, List<Long> rows) {
    VectorBuilder column = VectorBuilder.of(COLUMN.type());
    rows.forEach(column::addValue);
    return InlineRows.file(
        prefix + INLINE,
        DataFile.NO_BUCKET,
        List.of(COLUMN),
        new Batch(new Vector[] {column.build()}, rows.size()));
  }

  DataFile write(String location, List<Long> rows, boolean bulky) {
    ByteBuffer bytes = ByteBuffer.allocate(rows.size() * Long.BYTES);
    rows.forEach(bytes::putLong);
    Blobs.write(objects, location, bytes.array());
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.array());
    return new DataFile(
        location,
        DataFile.Format.PARQUET,
        DataFile.NO_BUCKET,
        bytes.capacity(),
        (int) checksum.getValue(),
        List.of(rows.size()),
        bulky ? BULKY : Map.of());
  }

  /** A file's live rows by position. */
  SortedMap<Integer, Long> read(StoredFile file) {
    DataFile data = file.data();
    IntFunction<Long> row;
    if (data.content() == null) {
      row =
          ByteBuffer.wrap(Blobs.await(objects.read(data.location(), 0, (int) data.bytes())))
                  .asLongBuffer()
              ::get;
    } else {
      FlatVector column = InlineRows.column(data.content(), COLUMN).orElseThrow();
      row = position -> (Long) column.get(position);
    }
    SortedMap<Integer, Long> rows = new TreeMap<>();
    IntStream.range(0, (int) data.rows())
        .filter(position -> !file.deleted().contains(position))
        .forEach(position -> rows.put(position, row.apply(position)));
    return rows;
  }

  /**
   * A table in the model's terms. A row that is there twice gets both locations, and so matches no
   * model.
   */
  State.Rows read(Catalog catalog, Table table, List<StoredFile> files) {
    SortedMap<Long, String> rows = new TreeMap<>();
    files.forEach(
        file ->
            read(file)
                .values()
                .forEach(row -> rows.merge(row, file.data().location(), String::concat)));
    return new State.Rows(
        catalog.object(table.schema()).orElseThrow().parent(),
        table.name(),
        table.columns().stream().map(StoredColumn::id).toList(),
        rows);
  }

  /** All that a transaction sees. */
  State read(Transaction transaction) {
    State state = State.EMPTY;
    for (Database database : transaction.children(CatalogObject.CLUSTER, Database.class)) {
      Map<Integer, State.Rows> tables = new HashMap<>();
      tables(transaction, database.oid())
          .forEach(
              table ->
                  tables.put(
                      table.oid(), read(transaction, table, transaction.contents(table).files())));
      state = state.createDatabase(database.oid(), database.name(), tables);
    }
    return state;
  }

  static Schema schema(Catalog catalog, int database) {
    return catalog.schema(database, "public").orElseThrow();
  }

  static List<Table> tables(Catalog catalog, int database) {
    return catalog.children(schema(catalog, database).oid(), Table.class);
  }
}
