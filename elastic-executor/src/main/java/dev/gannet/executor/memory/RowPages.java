package dev.gannet.executor.memory;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import java.util.ArrayList;
import java.util.List;

/** Copies of rows, kept in accounted pages by one thread. */
public final class RowPages {
  private static final int PAGE_ROWS = 32_768;
  private static final long PAGE_BYTES = 8 << 20;

  private final List<SqlType> types;
  private final Reservation reservation;
  private final List<Batch> pages = new ArrayList<>();
  private KeptRows open;
  private long sealedBytes;

  public RowPages(List<SqlType> types, QueryMemory memory) {
    this.types = types;
    reservation = memory.reservation();
    open = new KeptRows(types, 0);
  }

  public void add(Batch batch, Scratch scratch) {
    if (open.size() + batch.size() > PAGE_ROWS || open.retainedBytes() > PAGE_BYTES) {
      seal();
    }
    open.add(batch, scratch);
    reservation.set(sealedBytes + 2 * open.retainedBytes());
  }

  /** All rows so far, in order. */
  public List<Batch> pages() {
    seal();
    return pages;
  }

  public long retainedBytes() {
    return sealedBytes + open.retainedBytes();
  }

  public void release() {
    pages().clear();
    sealedBytes = 0;
    reservation.set(0);
  }

  private void seal() {
    if (open.size() > 0) {
      pages.add(open.build());
      sealedBytes += open.retainedBytes();
      open = new KeptRows(types, 0);
    }
  }
}
