package dev.gannet.executor.key;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/** The open-addressed slots of a hash table: each the high half of a hash, then an id plus one. */
final class Slots {
  private static final int MAX_LENGTH = 1 << 30;

  private Slots() {}

  /** The length that keeps this many entries at most half full. */
  static int lengthFor(long entries) {
    if (entries > MAX_LENGTH / 2) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a hash table exceeds %d keys", MAX_LENGTH / 2);
    }
    return Integer.highestOneBit((int) Math.max(entries, 8) * 2 - 1) * 2;
  }

  static int home(long hashOrSlot, int length) {
    return (int) (hashOrSlot >>> Long.numberOfLeadingZeros(length - 1));
  }

  static long of(long hash, int id) {
    return (hash & 0xffffffff00000000L) | (id + 1);
  }

  static boolean mayHold(long slot, long hash) {
    return (slot ^ hash) >>> 32 == 0;
  }

  static int id(long slot) {
    return (int) slot - 1;
  }

  static void place(long[] slots, long slot) {
    int at = home(slot, slots.length);
    while (slots[at] != 0) {
      at = (at + 1) & (slots.length - 1);
    }
    slots[at] = slot;
  }

  static long[] resized(long[] slots, int length) {
    long[] larger = new long[length];
    for (long slot : slots) {
      if (slot != 0) {
        place(larger, slot);
      }
    }
    return larger;
  }
}
