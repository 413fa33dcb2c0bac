package dev.gannet.executor.sort;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;

/**
 * The runs of equal keys in sorted rows.
 *
 * @param ofRow the run that each row is in
 * @param starts the first row of each run, and then the number of rows
 */
public record Runs(int[] ofRow, int[] starts, int count) {
  public static Runs of(RowOrder order, Batch sorted) {
    FlatVector[] keys = order.keysOf(sorted, Scratch.OWNED);
    int[] ofRow = new int[sorted.size()];
    int[] starts = new int[sorted.size() + 1];
    int count = 0;
    for (int row = 0; row < sorted.size(); row++) {
      if (row == 0 || order.compare(keys, row - 1, keys, row) != 0) {
        starts[count++] = row;
      }
      ofRow[row] = count - 1;
    }
    starts[count] = sorted.size();
    return new Runs(ofRow, starts, count);
  }

  /** The first row of the run that a row is in. */
  public int start(int row) {
    return starts[ofRow[row]];
  }

  /** The row after the run that a row is in. */
  public int end(int row) {
    return starts[ofRow[row] + 1];
  }
}
