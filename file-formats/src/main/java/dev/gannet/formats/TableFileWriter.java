package dev.gannet.formats;

import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.ParquetWriter;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Writes one new file of a table, from one thread at a time. It encodes on the calling thread and
 * never waits for the store. After any failure, only {@link #abort} is of use.
 */
public interface TableFileWriter {
  /** Starts a file. Its {@code DataFile} belongs to no bucket. */
  static TableFileWriter create(ObjectStore store, String location, List<StoredColumn> columns) {
    return new ParquetWriter(store, location, columns);
  }

  /** Copies the rows of a borrowed batch, which has the file's columns. Their order is kept. */
  void append(Batch batch, Scratch scratch);

  /** The rows appended so far. */
  long rows();

  /** The size of the file so far, without the rows of the row group that is being collected. */
  long bytes();

  /** The memory held, including bytes that wait for the store. */
  long retainedBytes();

  /** Completes when the store has caught up enough to append more. It fails if the upload has. */
  CompletableFuture<Void> writable();

  /** Encodes the remaining rows. Completes when the file is visible and durable. */
  CompletableFuture<DataFile> finish();

  /** Discards the file, unless {@link #finish} has returned. */
  void abort();
}
