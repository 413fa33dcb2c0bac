package dev.gannet.core.storage;

import dev.gannet.core.type.Bytes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable file of a table's rows, as its writer describes it. It holds no version.
 *
 * @param location its key in the object store, which no other file ever has
 * @param bucket the hash bucket that its rows belong to, or {@link #NO_BUCKET}
 * @param checksum CRC-32C of all its bytes
 * @param rowGroups the rows in each row group
 * @param statistics by column id
 * @param content the {@link InlineRows} of an inline file, whose location is only a label
 */
public record DataFile(
    String location,
    Format format,
    int bucket,
    long bytes,
    int checksum,
    List<Integer> rowGroups,
    Map<Integer, ColumnStatistics> statistics,
    @Nullable Bytes content) {
  /** The bucket of a randomly distributed table's files. */
  public static final int NO_BUCKET = -1;

  /** How a file is encoded. */
  public enum Format {
    PARQUET,
    /** Held in the metadata store, as one row group. */
    INLINE
  }

  /** A file in the object store. */
  public DataFile(
      String location,
      Format format,
      int bucket,
      long bytes,
      int checksum,
      List<Integer> rowGroups,
      Map<Integer, ColumnStatistics> statistics) {
    this(location, format, bucket, bytes, checksum, rowGroups, statistics, null);
  }

  /** What holds for a column in all rows, also if the file is older than the column. */
  public ColumnBounds bounds(StoredColumn column) {
    ColumnStatistics recorded = statistics.get(column.id());
    return recorded == null
        ? ColumnBounds.ofConstant(rows(), column.type(), column.missing())
        : recorded.bounds();
  }

  public long rows() {
    long rows = 0;
    for (int group : rowGroups) {
      rows += group;
    }
    return rows;
  }
}
