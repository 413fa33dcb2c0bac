package dev.gannet.metadata;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.roaringbitmap.RoaringBitmap;

/** A table of integers in inline files, and the work that executors would do on it. */
abstract class RowsFixture extends MetadataFixture {
  Table table;

  @BeforeEach
  void createRowsTable() {
    table = commit(service, t -> createTable(t, "t"));
  }

  static DataFile file(List<Long> values) {
    VectorBuilder column = VectorBuilder.of(SqlType.INT4);
    values.forEach(column::addValue);
    return InlineRows.file(
        "rows",
        DataFile.NO_BUCKET,
        COLUMNS,
        new Batch(new Vector[] {column.build()}, values.size()));
  }

  void insert(Transaction transaction, long... values) {
    transaction.append(table, List.of(file(Arrays.stream(values).boxed().toList())));
  }

  /** A file's live values by position. */
  private static Map<Integer, Long> live(StoredFile file) {
    FlatVector column =
        InlineRows.column(requireNonNull(file.data().content()), COLUMNS.getFirst()).orElseThrow();
    Map<Integer, Long> values = new TreeMap<>();
    for (int row = 0; row < file.data().rows(); row++) {
      if (!file.deleted().contains(row)) {
        values.put(row, (Long) column.get(row));
      }
    }
    return values;
  }

  static List<Long> values(List<StoredFile> files) {
    return files.stream().flatMap(file -> live(file).values().stream()).toList();
  }

  List<Long> values(Transaction transaction) {
    return values(transaction.contents(table).files());
  }

  List<Long> committed() {
    return commit(other, this::values);
  }

  void delete(Transaction transaction, LongPredicate chosen) {
    Map<Long, RoaringBitmap> rows = new HashMap<>();
    for (StoredFile file : transaction.contents(table).files()) {
      live(file)
          .forEach(
              (position, value) -> {
                if (chosen.test(value)) {
                  rows.computeIfAbsent(file.id(), _ -> new RoaringBitmap()).add(position);
                }
              });
    }
    transaction.delete(table, rows);
  }

  /** Rewrites files into some of at most so many rows. */
  void compact(Transaction transaction, List<StoredFile> inputs, int rowsPerFile) {
    transaction.compact(
        table,
        inputs,
        Lists.partition(values(inputs), rowsPerFile).stream().map(RowsFixture::file).toList());
  }

  void compactAll(Transaction transaction) {
    compact(transaction, transaction.contents(table).files(), 3);
  }

  void insertUnique(Transaction transaction, long key) {
    if (values(transaction).contains(key)) {
      throw SqlError.of(SqlState.UNIQUE_VIOLATION, "duplicate key");
    }
    insert(transaction, key);
    transaction.probeAtCommit(
        table,
        (_, own, others) -> {
          if (!Collections.disjoint(values(own), values(others))) {
            throw SqlError.of(SqlState.UNIQUE_VIOLATION, "duplicate key");
          }
        });
  }

  /** Has something happen after the next commit has validated, and before it lands. */
  void duringNextCommit(Runnable rival) {
    store.faults.add(
        real -> {
          rival.run();
          return real.commit();
        });
  }
}
