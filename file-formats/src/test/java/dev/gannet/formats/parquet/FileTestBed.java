package dev.gannet.formats.parquet;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.formats.SampleColumn;
import dev.gannet.formats.TableFile;
import dev.gannet.formats.TableFileWriter;
import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Writes and reads files in a temporary directory. */
abstract class FileTestBed {
  @TempDir Path directory;
  ObjectStore store;
  private int files;

  @BeforeEach
  void openStore() {
    store = new DirectoryObjectStore(directory);
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  static SampleColumn column(SqlType type, List<?> values) {
    return new SampleColumn(new StoredColumn(1, "c", type, false), new ArrayList<>(values));
  }

  DataFile write(SampleColumn column, int rowGroupRows) {
    return write(List.of(column), rowGroupRows, Long.MAX_VALUE, new Random(0));
  }

  DataFile write(List<SampleColumn> columns, int rowGroupRows, long rowGroupBytes, Random random) {
    List<StoredColumn> stored = columns.stream().map(SampleColumn::column).toList();
    TableFileWriter writer =
        new ParquetWriter(store, "file" + files++, stored, rowGroupRows, rowGroupBytes);
    Scratch scratch = Scratch.poisoning();
    int rows = columns.getFirst().values().size();
    for (int from = 0; from < rows; from = (int) writer.rows()) {
      int count = Math.min(rows - from, random.nextInt(random.nextBoolean() ? 4 : 3000));
      writer.append(SampleColumn.batch(columns, from, count, random), scratch);
      writer.writable().join();
    }
    return writer.finish().join();
  }

  TableFile open(DataFile file) {
    return TableFile.open(store, file.location(), file.bytes()).join();
  }

  byte[] bytesOf(DataFile file) throws IOException {
    return Files.readAllBytes(directory.resolve(file.location()));
  }

  static Chunk decode(TableFile file, int rowGroup, StoredColumn column) {
    return file.decode(rowGroup, column, file.fetch(rowGroup, column).join());
  }

  static List<@Nullable Object> read(TableFile file, int rowGroup, StoredColumn column) {
    Chunk chunk = decode(file, rowGroup, column);
    List<@Nullable Object> values = new ArrayList<>();
    for (int from = 0; from < chunk.size(); from += Chunk.BLOCK_ROWS) {
      int count = Math.min(Chunk.BLOCK_ROWS, chunk.size() - from);
      Vector block = chunk.read(from, count, Scratch.OWNED);
      IntStream.range(0, count).forEach(row -> values.add(block.get(row)));
    }
    return values;
  }

  static List<@Nullable Object> read(TableFile file, StoredColumn column) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int rowGroup = 0; rowGroup < file.rowGroups().size(); rowGroup++) {
      values.addAll(read(file, rowGroup, column));
    }
    return values;
  }
}
