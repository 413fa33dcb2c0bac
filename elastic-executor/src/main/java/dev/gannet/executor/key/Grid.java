package dev.gannet.executor.key;

import dev.gannet.core.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives every row of words within some bounds a cell of its own, so that an array can index them.
 */
final class Grid {
  private final long[] low;
  private final long[] high;
  private final int cells;

  private Grid(long[] low, long[] high, int cells) {
    this.low = low;
    this.high = high;
    this.cells = cells;
  }

  /** The grid of these bounds, or null if it would have more than {@code maxCells} cells. */
  static @Nullable Grid of(long[] low, long[] high, int maxCells) {
    long cells = 1;
    for (int word = 0; word < low.length; word++) {
      long range = high[word] - low[word];
      if (range < 0 || range >= maxCells || cells * (range + 1) > maxCells) {
        return null;
      }
      cells *= range + 1;
    }
    return new Grid(low, high, (int) cells);
  }

  /** The grid of the words' own bounds. */
  static @Nullable Grid around(LongVector[] words, int maxCells) {
    return of(
        Arrays.stream(words).mapToLong(LongVector::min).toArray(),
        Arrays.stream(words).mapToLong(LongVector::max).toArray(),
        maxCells);
  }

  int cells() {
    return cells;
  }

  boolean covers(LongVector[] words) {
    for (int word = 0; word < words.length; word++) {
      if (words[word].min() < low[word] || words[word].max() > high[word]) {
        return false;
      }
    }
    return true;
  }

  /** A grid that covers the words too. A range that grows at least doubles, so growth is rare. */
  @Nullable Grid widened(LongVector[] words, int maxCells) {
    long[] newLow = low.clone();
    long[] newHigh = high.clone();
    for (int word = 0; word < words.length; word++) {
      long span = high[word] - low[word] + 1;
      if (words[word].min() < low[word]) {
        newLow[word] = Math.min(words[word].min(), low[word] - span);
      }
      if (words[word].max() > high[word]) {
        newHigh[word] = Math.max(words[word].max(), high[word] + span);
      }
    }
    return of(newLow, newHigh, maxCells);
  }

  /** Writes the cell of each row, all of which the grid covers. */
  void locate(LongVector[] words, int size, int[] cellOfRow) {
    Arrays.fill(cellOfRow, 0, size, 0);
    int stride = 1;
    for (int word = 0; word < words.length; word++) {
      if (low[word] != high[word]) {
        addOffsets(words[word].values(), (int) low[word], stride, size, cellOfRow);
        stride *= (int) (high[word] - low[word] + 1);
      }
    }
  }

  private static void addOffsets(long[] values, int low, int stride, int size, int[] cellOfRow) {
    for (int i = 0; i < size; i++) {
      cellOfRow[i] += ((int) values[i] - low) * stride;
    }
  }

  /** The cell of a row of words that starts at an offset, or -1 if it is outside. */
  int cell(long[] row, int offset) {
    int cell = 0;
    for (int word = low.length - 1; word >= 0; word--) {
      long value = row[offset + word];
      if (value < low[word] || value > high[word]) {
        return -1;
      }
      cell = cell * (int) (high[word] - low[word] + 1) + (int) (value - low[word]);
    }
    return cell;
  }
}
