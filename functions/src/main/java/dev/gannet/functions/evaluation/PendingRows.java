package dev.gannet.functions.evaluation;

import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.kernel.Nulls;

/** The rows of a frame that no branch has settled yet. */
final class PendingRows {
  private final Frame frame;
  private final int[] rows;
  private final boolean[] settled;
  private int count;

  PendingRows(Frame frame) {
    this.frame = frame;
    this.count = frame.size();
    this.rows = frame.scratch().sequence(0, count);
    this.settled = Nulls.filled(false, count, frame.scratch());
  }

  int count() {
    return count;
  }

  /** Their positions in the frame. The array changes as rows are settled. */
  int[] rows() {
    return rows;
  }

  Frame narrowed() {
    return frame.narrow(rows, count);
  }

  /** Settles the pending rows that a selector picks, and writes their positions in the frame. */
  int settle(Selector selector, int[] picked) {
    Scratch.Mark mark = frame.scratch().mark();
    Frame narrowed = narrowed();
    int found = selector.select(narrowed, picked);
    frame.leave(narrowed, mark);
    settle(picked, found);
    return found;
  }

  /** Settles rows given by their places among the pending, which become positions in the frame. */
  void settle(int[] picked, int found) {
    for (int i = 0; i < found; i++) {
      picked[i] = rows[picked[i]];
      settled[picked[i]] = true;
    }
    count = found == 0 ? count : Selections.without(settled, rows, count);
  }

  /** Writes the positions of the settled rows in ascending order, and counts them. */
  int settledRows(int[] positions) {
    int found = 0;
    for (int i = 0; i < frame.size(); i++) {
      positions[found] = i;
      found += settled[i] ? 1 : 0;
    }
    return found;
  }
}
