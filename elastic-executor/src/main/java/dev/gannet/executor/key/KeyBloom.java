package dev.gannet.executor.key;

import dev.gannet.core.vector.LongVector;
import dev.gannet.executor.memory.QueryMemory;

/** Sparse keys as their range and a Bloom filter that sets three bits of one word for each. */
final class KeyBloom implements KeyFilter {
  private static final int KEYS_PER_WORD = 4;

  private final long min;
  private final long max;
  private final long[] bits;

  KeyBloom(LongVector keys, QueryMemory memory) {
    min = keys.min();
    max = keys.max();
    int words = Slots.lengthFor(keys.size() / KEYS_PER_WORD) / 2;
    memory.reservation().set(8L * words);
    bits = new long[words];
    for (int i = 0; i < keys.size(); i++) {
      if (!keys.isNull(i)) {
        long hash = Hashes.combine(0, keys.values()[i]);
        bits[Slots.home(hash, words)] |= pattern(hash);
      }
    }
  }

  private static long pattern(long hash) {
    return 1L << (hash >>> 18) | 1L << (hash >>> 24) | 1L << (hash >>> 30);
  }

  @Override
  public boolean mayHoldAny(long low, long high) {
    return low <= max && high >= min;
  }

  @Override
  public int select(long[] values, int count, int[] positions) {
    int selected = 0;
    for (int i = 0; i < count; i++) {
      long hash = Hashes.combine(0, values[i]);
      long missing = pattern(hash) & ~bits[Slots.home(hash, bits.length)];
      positions[selected] = i;
      selected += Long.numberOfLeadingZeros(missing) >>> 6;
    }
    return selected;
  }
}
