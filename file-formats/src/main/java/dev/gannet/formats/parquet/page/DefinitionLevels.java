package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** Which rows of a flat column have a value. One object gathers them from a chunk's pages. */
final class DefinitionLevels {
  private final int chunkRows;
  private boolean @Nullable [] nulls;
  private int rows;

  DefinitionLevels(int chunkRows) {
    this.chunkRows = chunkRows;
  }

  /** Appends the levels of some rows after their length, as a data page of version 1 has them. */
  static void write(
      boolean @Nullable [] nulls, int from, int count, Scratch scratch, ByteSink out) {
    int lengthAt = out.extend(4);
    if (nulls == null) {
      HybridEncoding.writeRepeat(1, count, 1, out);
    } else {
      Scratch.Mark mark = scratch.mark();
      long[] levels = scratch.longs(count);
      for (int i = 0; i < count; i++) {
        levels[i] = nulls[from + i] ? 0 : 1;
      }
      HybridEncoding.write(levels, count, 1, out);
      scratch.release(mark);
    }
    LittleEndian.setInt(out.array(), lengthAt, out.size() - lengthAt - 4);
  }

  /**
   * Reads the levels of the next page, and gives the number of values in it.
   *
   * @param spare has a slot for each row of the chunk; this page's slots are overwritten
   */
  int read(ByteCursor page, int count, long[] spare) {
    MalformedFile.unless(count >= 0 && count <= chunkRows - rows, "A column has too many rows.");
    int from = rows;
    rows += count;
    if (HybridEncoding.read(page.split(page.readInt()), 1, spare, from, count)) {
      return count;
    }
    int present = 0;
    boolean[] flags = nulls == null ? new boolean[chunkRows] : nulls;
    for (int i = from; i < rows; i++) {
      flags[i] = spare[i] == 0;
      present += flags[i] ? 0 : 1;
    }
    if (present < count) {
      nulls = flags;
    }
    return present;
  }

  /** Which rows are NULL, or {@code null} when none is. */
  boolean @Nullable [] finish() {
    MalformedFile.unless(rows == chunkRows, "A column has too few rows.");
    return nulls;
  }
}
