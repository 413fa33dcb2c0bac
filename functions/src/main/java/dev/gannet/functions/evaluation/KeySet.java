package dev.gannet.functions.evaluation;

/** A fixed set of 64-bit integers, in an open-addressed table that is mostly empty. */
final class KeySet {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** Small sets get a sparse table, so that the branch on a taken slot is seldom mispredicted. */
  private static final int MIN_SLOTS = 256;

  private final long[] keys;
  private final boolean[] taken;
  private final int shift;

  KeySet(long[] members) {
    int slots = Math.max(MIN_SLOTS, Integer.highestOneBit(members.length) * 4);
    keys = new long[slots];
    taken = new boolean[slots];
    shift = Long.SIZE - Integer.numberOfTrailingZeros(slots);
    for (long member : members) {
      int slot = slotOf(member);
      keys[slot] = member;
      taken[slot] = true;
    }
  }

  /** Writes 1 for each value that is a member and 0 for the others. The arrays may be the same. */
  void find(long[] values, int count, long[] found) {
    for (int i = 0; i < count; i++) {
      found[i] = taken[slotOf(values[i])] ? 1 : 0;
    }
  }

  /** The slot that has the key, or the free one where it would go. */
  private int slotOf(long key) {
    int slot = (int) ((key * GOLDEN_RATIO) >>> shift);
    while (taken[slot] && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
