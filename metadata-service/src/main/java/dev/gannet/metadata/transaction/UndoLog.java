package dev.gannet.metadata.transaction;

import java.util.ArrayList;
import java.util.List;

/**
 * How to take back a transaction's changes, newest first. Undoing reads no store, so it cannot
 * fail.
 */
final class UndoLog {
  private final List<Runnable> steps = new ArrayList<>();
  private int changes;
  private boolean kept;

  /** Notes a change that has been made. */
  void add(Runnable undo) {
    changes++;
    if (kept) {
      steps.add(undo);
    }
  }

  int changes() {
    return changes;
  }

  /** Whether there is a savepoint. Before the first, nothing needs remembering. */
  boolean isKept() {
    return kept;
  }

  /** Makes the changes from here on undoable. */
  void keep() {
    kept = true;
  }

  void undoAfter(int count) {
    for (; changes > count; changes--) {
      steps.removeLast().run();
    }
  }
}
