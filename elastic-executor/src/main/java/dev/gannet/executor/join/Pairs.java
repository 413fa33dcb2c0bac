package dev.gannet.executor.join;

import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import java.util.function.IntPredicate;

/**
 * Lists the pairs of a probe batch's rows and the build rows with their keys, a batch at a time.
 */
final class Pairs {
  private final JoinTable table;
  private final int batchRows;
  private int[] positions = {};
  private int[] ids = {};
  private int found;
  private int cursor;
  private int offset;

  int[] probeRows = {};
  int[] buildRows = {};
  int count;

  Pairs(JoinTable table, int batchRows) {
    this.table = table;
    this.batchRows = batchRows;
  }

  /** Starts on the probe rows that have a known key. */
  void reset(int[] positions, int[] ids, int found) {
    this.positions = positions;
    this.ids = ids;
    this.found = found;
    cursor = 0;
    offset = 0;
  }

  boolean hasNext() {
    return cursor < found;
  }

  /** Gives up the remaining pairs of the probe row under way, if it needs no more matches. */
  void skipIf(IntPredicate settled) {
    if (offset > 0 && settled.test(positions[cursor])) {
      cursor++;
      offset = 0;
    }
  }

  /** Lists the next pairs. */
  void next(Scratch scratch) {
    int[] rows = table.rowsByKey().rows();
    if (table.isUnique()) {
      probeRows = positions;
      buildRows = Gather.ints(rows, ids, found, scratch);
      count = found;
      cursor = found;
      return;
    }
    int[] starts = table.rowsByKey().starts();
    int[] probe = scratch.ints(batchRows);
    int[] build = scratch.ints(batchRows);
    int listed = 0;
    while (cursor < found && listed < batchRows) {
      int from = starts[ids[cursor]] + offset;
      int left = starts[ids[cursor] + 1] - from;
      int taken = Math.min(left, batchRows - listed);
      int position = positions[cursor];
      for (int i = 0; i < taken; i++) {
        probe[listed + i] = position;
        build[listed + i] = rows[from + i];
      }
      listed += taken;
      offset = taken == left ? 0 : offset + taken;
      cursor += taken == left ? 1 : 0;
    }
    probeRows = probe;
    buildRows = build;
    count = listed;
  }

  /** Keeps the selected pairs. */
  void keep(int[] selected, int kept, Scratch scratch) {
    if (kept < count) {
      probeRows = Gather.ints(probeRows, selected, kept, scratch);
      buildRows = Gather.ints(buildRows, selected, kept, scratch);
      count = kept;
    }
  }
}
