package dev.gannet.executor.load;

import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.rows.Batches;
import dev.gannet.formats.TableFileWriter;
import dev.gannet.objectstore.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one driver makes of some rows, in their order. Rows are held back until they are
 * too many for an inline file, so a small write makes no object.
 */
final class FileSeries {
  private static final long FILE_ROWS = 1 << 21;
  private static final long FILE_BYTES = 256 << 20;

  /** Rows that only their statement reads pass through the coordinator up to these sizes. */
  private static final int PASSING_ROWS = Batches.MORSEL_ROWS;

  private static final int PASSING_BYTES = 2 << 20;

  /** A vector takes at most about this many times the bytes of its inline form. */
  private static final int MAX_INFLATION = 32;

  private final ObjectStore store;
  private final Supplier<String> locations;
  private final List<StoredColumn> columns;
  private final Reservation reservation;
  private final int inlineRows;
  private final int inlineBytes;
  private final List<CompletableFuture<DataFile>> finished = new ArrayList<>();
  private @Nullable BatchBuilder held;
  private @Nullable TableFileWriter open;

  /** Each location is new, and lacks its extension. */
  FileSeries(
      ObjectStore store,
      Supplier<String> locations,
      List<StoredColumn> columns,
      WriteTarget.Keeping keeping,
      Reservation reservation) {
    this.store = store;
    this.locations = locations;
    this.columns = columns;
    this.reservation = reservation;
    inlineRows =
        switch (keeping) {
          case TABLE -> InlineRows.MAX_ROWS;
          case OBJECTS -> 0;
          case STATEMENT -> PASSING_ROWS;
        };
    inlineBytes = keeping == WriteTarget.Keeping.TABLE ? InlineRows.MAX_BYTES : PASSING_BYTES;
    held = new BatchBuilder(columns.stream().map(StoredColumn::type).toList());
  }

  /** Takes a borrowed batch, and says when it can take another. */
  CompletableFuture<?> append(Batch batch, Scratch scratch) {
    if (batch.size() == 0) {
      return Sink.READY;
    } else if (held != null
        && held.size() + batch.size() <= inlineRows
        && held.retainedBytes() <= (long) inlineBytes * MAX_INFLATION) {
      held.add(batch, scratch);
      reservation.coverGrowth(held.retainedBytes());
      return Sink.READY;
    }
    TableFileWriter writer = writer(scratch);
    writer.append(batch, scratch);
    reservation.coverGrowth(writer.retainedBytes());
    return writer.rows() >= FILE_ROWS || writer.bytes() >= FILE_BYTES
        ? finish(scratch)
        : writer.writable();
  }

  private TableFileWriter writer(Scratch scratch) {
    if (open == null) {
      open = TableFileWriter.create(store, locations.get() + ".parquet", columns);
    }
    if (held != null) {
      TableFileWriter writer = open;
      Batches.forEachSlice(held.build(), scratch, (slice, _) -> writer.append(slice, scratch));
      held = null;
    }
    return open;
  }

  /** Ends the file that is being written, and says when it is durable. */
  CompletableFuture<?> finish(Scratch scratch) {
    if (held != null && held.size() > 0) {
      DataFile inline = InlineRows.file(locations.get(), DataFile.NO_BUCKET, columns, held.build());
      if (inline.bytes() <= inlineBytes) {
        held = null;
        finished.add(CompletableFuture.completedFuture(inline));
      } else {
        writer(scratch);
      }
    }
    if (open == null) {
      return Sink.READY;
    }
    finished.add(open.finish());
    open = null;
    return finished.getLast();
  }

  /** The files, once all are durable. */
  Stream<DataFile> files() {
    return finished.stream().map(CompletableFuture::join);
  }

  void abort() {
    if (open != null) {
      open.abort();
    }
  }
}
