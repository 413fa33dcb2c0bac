package dev.gannet.executor.rows;

import org.jspecify.annotations.Nullable;

/** Narrows selection vectors in place. */
public final class Selections {
  private Selections() {}

  /** Gives how many of the selected rows are left. */
  public static int dropNulls(boolean @Nullable [] nulls, int[] rows, int count) {
    if (nulls == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }

  /** Keeps the entries at some ascending positions. */
  public static void keep(int[] rows, int[] positions, int count) {
    for (int i = 0; i < count; i++) {
      rows[i] = rows[positions[i]];
    }
  }
}
