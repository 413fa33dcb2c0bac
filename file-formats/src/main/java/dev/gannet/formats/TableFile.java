package dev.gannet.formats;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.formats.parquet.ParquetFile;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A file of a table whose footer has been read. It is immutable and any thread may use it.
 *
 * <p>Columns are found by id, and one that the file lacks has its {@code missing} value in every
 * row. Damage is reported as {@code DATA_CORRUPTED}, with the file's location.
 */
public interface TableFile {
  /** Reads the footer of a file that has this size. */
  static CompletableFuture<TableFile> open(ObjectStore store, String location, long fileBytes) {
    return ParquetFile.open(store, location, fileBytes);
  }

  /** The rows in each row group. */
  List<Integer> rowGroups();

  /** About how much memory this object keeps alive. */
  long retainedBytes();

  boolean has(StoredColumn column);

  ColumnBounds bounds(int rowGroup, StoredColumn column);

  /** Reads the stored bytes of one column of one row group. */
  CompletableFuture<byte[]> fetch(int rowGroup, StoredColumn column);

  /** About how much memory the decoded chunk will take, to reserve before decoding. */
  long decodedBytes(int rowGroup, StoredColumn column);

  /**
   * Checks and decodes what {@link #fetch} gave, on the calling thread. The chunk may share the
   * array, so nobody may change it afterwards.
   */
  Chunk decode(int rowGroup, StoredColumn column, byte[] fetched);
}
