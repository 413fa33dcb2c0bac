package dev.gannet.executor.key;

import org.jspecify.annotations.Nullable;

/** The ids in a grid's cells, in pages that exist only once a key falls in them. */
final class Cells {
  private static final int PAGE_BITS = 10;
  private static final int PAGE_CELLS = 1 << PAGE_BITS;

  /** Each cell holds its id plus one. */
  private final int[] @Nullable [] pages;

  private long allocated;

  Cells(int cells) {
    pages = new int[Math.ceilDiv(cells, PAGE_CELLS)][];
  }

  /** The cells that take memory. */
  long allocated() {
    return allocated;
  }

  /** The most memory that it takes after this many more keys. */
  long bytesAfter(int keys) {
    return 4 * Math.min(allocated + (long) keys * PAGE_CELLS, (long) pages.length * PAGE_CELLS)
        + 8L * pages.length;
  }

  int id(int cell) {
    int[] page = pages[cell >>> PAGE_BITS];
    return page == null ? KeyIndex.ABSENT : page[cell & (PAGE_CELLS - 1)] - 1;
  }

  void set(int cell, int id) {
    int[] page = pages[cell >>> PAGE_BITS];
    if (page == null) {
      page = new int[PAGE_CELLS];
      pages[cell >>> PAGE_BITS] = page;
      allocated += PAGE_CELLS;
    }
    page[cell & (PAGE_CELLS - 1)] = id + 1;
  }
}
