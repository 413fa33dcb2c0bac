package dev.gannet.executor.scan;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.Split;
import java.util.List;

/**
 * Checks that a scan's splits come in the order that its plan promises. A compaction that missed a
 * change of order would make later deletes hit the wrong rows.
 */
final class SplitOrder {
  private final List<Long> files;
  private int file;
  private long nextRow;

  SplitOrder(List<Long> files) {
    this.files = files;
  }

  synchronized void check(Split split) {
    if (split.inline().isEmpty()) {
      check(split.fileId(), split.firstRow(), split.rows());
    }
    split.inline().forEach(inline -> check(inline.id(), 0, inline.rows()));
  }

  private void check(long id, long firstRow, int rows) {
    if (files.get(file) != id && file + 1 < files.size()) {
      file++;
      nextRow = 0;
    }
    if (files.get(file) != id || firstRow < nextRow) {
      throw SqlError.internal("rows of file %d came out of order", id);
    }
    nextRow = firstRow + rows;
  }
}
