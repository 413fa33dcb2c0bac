package dev.gannet.executor.scan;

import dev.gannet.core.storage.Split;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;

/** The deleted rows of one row group, a bit for each. */
final class DeletedRows {
  /** With more selected rows than this for each deleted one, moving runs beats testing each row. */
  private static final int SPARSE_RATIO = 16;

  private final long[] words;

  private DeletedRows(long[] words) {
    this.words = words;
  }

  /** Null if there are none. */
  static @Nullable DeletedRows of(Split split) {
    if (split.deleted().isEmpty()) {
      return null;
    }
    long[] words = new long[Math.ceilDiv(split.rows(), Long.SIZE)];
    for (IntIterator positions = split.deleted().toBitmap().getIntIterator();
        positions.hasNext(); ) {
      int row = (int) (positions.next() - split.firstRow());
      words[row >>> 6] |= 1L << row;
    }
    return new DeletedRows(words);
  }

  /** Drops the deleted ones of a block's rows, of which there is at least one. */
  void dropFrom(BlockRows rows) {
    int firstWord = rows.from() >>> 6;
    int lastWord = (rows.end() - 1) >>> 6;
    int deleted = 0;
    for (int word = firstWord; word <= lastWord; word++) {
      deleted += Long.bitCount(words[word]);
    }
    if (deleted > 0) {
      int[] selected = rows.spelledOut();
      rows.narrowTo(
          deleted * SPARSE_RATIO < rows.count()
              ? closeGaps(firstWord, lastWord, selected, rows.count())
              : testEach(selected, rows.count()));
    }
  }

  private int testEach(int[] selected, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = selected[i];
      selected[kept] = row;
      kept += (int) (~words[row >>> 6] >>> row) & 1;
    }
    return kept;
  }

  private int closeGaps(int firstWord, int lastWord, int[] selected, int count) {
    int kept = 0;
    int next = 0;
    for (int word = firstWord; word <= lastWord; word++) {
      for (long bits = words[word]; bits != 0 && next < count; bits &= bits - 1) {
        int at = find(selected, next, count, (word << 6) + Long.numberOfTrailingZeros(bits));
        if (at >= 0) {
          System.arraycopy(selected, next, selected, kept, at - next);
          kept += at - next;
          next = at + 1;
        }
      }
    }
    System.arraycopy(selected, next, selected, kept, count - next);
    return kept + count - next;
  }

  /**
   * A row's index among ascending rows, or a negative number. Each step goes as far as the row
   * would be if none were missing, so a nearly full selection takes one or two.
   */
  private static int find(int[] rows, int from, int to, int row) {
    if (row < rows[from]) {
      return -1;
    }
    int highest = Math.min(to - 1, from + row - rows[from]);
    int lowest = Math.max(from, highest - (rows[highest] - row));
    return lowest > highest ? -1 : Arrays.binarySearch(rows, lowest, highest + 1, row);
  }
}
