package dev.gannet.executor.memory;

import java.util.function.LongConsumer;

/** The memory of one structure, which one thread at a time sets before the structure grows. */
public final class Reservation {
  /** The arbiter is asked in whole pages, to keep it off the path of each batch. */
  private static final long PAGE_BYTES = 64 << 10;

  private final LongConsumer adjust;
  private long held;

  Reservation(LongConsumer adjust) {
    this.adjust = adjust;
  }

  /** Makes the reservation this large, or fails with 53200. */
  public void set(long bytes) {
    long wanted = Math.ceilDiv(bytes, PAGE_BYTES) * PAGE_BYTES;
    if (wanted != held) {
      adjust.accept(wanted - held);
      held = wanted;
    }
  }

  /** Covers arrays that hold this much now and double when they fill. */
  public void coverGrowth(long retainedBytes) {
    set(2 * retainedBytes);
  }
}
