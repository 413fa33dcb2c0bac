package dev.gannet.formats.parquet;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.TableFileWriter;
import dev.gannet.formats.parquet.page.ChunkEncoder;
import dev.gannet.objectstore.ObjectStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Writes a table file as Parquet. */
public final class ParquetWriter implements TableFileWriter {
  private static final int ROW_GROUP_ROWS = 1 << 17;
  private static final long ROW_GROUP_BYTES = 64 << 20;

  /** About what encoding one column borrows for each row: values, hashes, codes and slots. */
  private static final int SCRATCH_BYTES_PER_ROW = 64;

  private enum State {
    OPEN,
    /** Within a call, or after one that failed and so may have kept part of its rows. */
    BUSY,
    CLOSED
  }

  private final String location;
  private final List<StoredColumn> columns;
  private final FileOutput output;
  private final RowGroupBuffer buffer;
  private final ChunkEncoder encoder = new ChunkEncoder();
  private final List<ColumnWriter> writers;
  private final List<Integer> rowGroups = new ArrayList<>();

  /** Its own, so that arrays as long as a row group do not stay in a worker's pool. */
  private final Scratch encoding = new Scratch();

  private State state = State.OPEN;
  private long rows;
  private int largestRowGroup;

  public ParquetWriter(ObjectStore store, String location, List<StoredColumn> columns) {
    this(store, location, columns, ROW_GROUP_ROWS, ROW_GROUP_BYTES);
  }

  ParquetWriter(
      ObjectStore store,
      String location,
      List<StoredColumn> columns,
      int rowGroupRows,
      long rowGroupBytes) {
    this.location = location;
    this.columns = List.copyOf(columns);
    List<SqlType> types = columns.stream().map(StoredColumn::type).toList();
    buffer = new RowGroupBuffer(types, rowGroupRows, rowGroupBytes);
    output = new FileOutput(store.create(location));
    writers = columns.stream().map(column -> new ColumnWriter(column, encoder, output)).toList();
    output.append(Footer.MAGIC.array());
  }

  @Override
  public void append(Batch batch, Scratch scratch) {
    enter();
    if (batch.columns().length != columns.size()) {
      throw SqlError.internal("a batch does not have the columns of file \"%s\"", location);
    }
    for (int from = 0; from < batch.size(); ) {
      from += buffer.add(batch, from, scratch);
      if (buffer.isFull()) {
        writeRowGroup();
      }
    }
    rows += batch.size();
    state = State.OPEN;
  }

  private void enter() {
    if (state != State.OPEN) {
      throw SqlError.internal("file \"%s\" is no longer being written", location);
    }
    state = State.BUSY;
  }

  private void writeRowGroup() {
    Batch group = buffer.build();
    for (int i = 0; i < writers.size(); i++) {
      writers.get(i).write((FlatVector) group.column(i), encoding);
    }
    rowGroups.add(group.size());
    largestRowGroup = Math.max(largestRowGroup, group.size());
    buffer.clear();
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public long bytes() {
    return output.position() + waitingBytes();
  }

  @Override
  public long retainedBytes() {
    return buffer.retainedBytes()
        + encoder.retainedBytes()
        + (long) SCRATCH_BYTES_PER_ROW * largestRowGroup
        + waitingBytes()
        + output.pendingBytes();
  }

  private long waitingBytes() {
    long bytes = 0;
    for (ColumnWriter writer : writers) {
      bytes += writer.waitingBytes();
    }
    return bytes;
  }

  @Override
  public CompletableFuture<Void> writable() {
    return output.writable();
  }

  @Override
  public CompletableFuture<DataFile> finish() {
    enter();
    if (buffer.size() > 0) {
      writeRowGroup();
    }
    List<Footer.Field> fields = new ArrayList<>();
    Map<Integer, ColumnStatistics> statistics = new HashMap<>();
    for (int i = 0; i < writers.size(); i++) {
      fields.add(writers.get(i).finish());
      statistics.put(columns.get(i).id(), writers.get(i).statistics());
    }
    output.append(new Footer(rowGroups, fields).serialize());
    DataFile file =
        new DataFile(
            location,
            DataFile.Format.PARQUET,
            DataFile.NO_BUCKET,
            output.position(),
            output.checksum(),
            List.copyOf(rowGroups),
            Map.copyOf(statistics));
    state = State.CLOSED;
    return output.finish().thenApply(_ -> file);
  }

  @Override
  public void abort() {
    if (state != State.CLOSED) {
      state = State.CLOSED;
      output.abort();
    }
  }
}
