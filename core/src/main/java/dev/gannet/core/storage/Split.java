package dev.gannet.core.storage;

import dev.gannet.core.type.Bytes;
import java.util.List;

/**
 * The unit of placement and of a thread's work: one row group of one file, or a run of inline
 * files. In a row group, the address of row {@code i} is ({@code fileId}, {@code firstRow + i}).
 *
 * @param deleted has {@code firstRow + i} for each row {@code i} that is gone
 * @param inline the files of a run, the first of which the other components name; otherwise empty
 */
public record Split(
    long fileId,
    String location,
    long fileBytes,
    int rowGroup,
    long firstRow,
    int rows,
    Positions deleted,
    List<Split.InlineFile> inline) {
  /** A file whose {@link InlineRows} travel with the split. */
  public record InlineFile(long id, int rows, Bytes content) {}

  /** A row group without deleted rows. */
  public Split(
      long fileId, String location, long fileBytes, int rowGroup, long firstRow, int rows) {
    this(fileId, location, fileBytes, rowGroup, firstRow, rows, Positions.NONE, List.of());
  }
}
