package dev.gannet.core.storage;

import java.util.List;
import java.util.Map;

/**
 * An immutable file of a table's rows, as its writer describes it. It holds no version.
 *
 * @param location its key in the object store, which no other file ever has
 * @param bucket the hash bucket that its rows belong to, or {@link #NO_BUCKET}
 * @param checksum CRC-32C of all its bytes
 * @param rowGroups the rows in each row group
 * @param statistics by column id
 */
public record DataFile(
    String location,
    Format format,
    int bucket,
    long bytes,
    int checksum,
    List<Integer> rowGroups,
    Map<Integer, ColumnStatistics> statistics) {
  /** The bucket of a randomly distributed table's files. */
  public static final int NO_BUCKET = -1;

  /** How a file is encoded. */
  public enum Format {
    PARQUET
  }

  public long rows() {
    return rowGroups.stream().mapToLong(Integer::longValue).sum();
  }
}
