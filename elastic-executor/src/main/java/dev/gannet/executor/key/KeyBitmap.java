package dev.gannet.executor.key;

import dev.gannet.core.vector.LongVector;
import dev.gannet.executor.memory.QueryMemory;

/** An exact set of integers in a modest range, which also numbers them in ascending order. */
public final class KeyBitmap implements KeyFilter {
  /** The range may be this wide whatever it holds, and wider in proportion to the keys. */
  private static final long FREE_BITS = 1 << 23;

  private static final long BITS_PER_KEY = 256;
  private static final long MAX_BITS = 1L << 32;

  private final long min;
  private final long max;
  private final long[] bits;

  /** The keys below each word of the bitmap, and then all of them. */
  private final int[] ranks;

  /** The keys' bounds must be ones that {@link #suits} accepts. */
  public KeyBitmap(LongVector keys, QueryMemory memory) {
    min = keys.min();
    max = keys.max();
    int words = (int) ((max - min) >>> 6) + 1;
    memory.reservation().set(12L * words);
    bits = new long[words];
    ranks = new int[words + 1];
    long[] values = keys.values();
    boolean[] nulls = keys.nulls();
    for (int i = 0; i < keys.size(); i++) {
      if (nulls == null || !nulls[i]) {
        long offset = values[i] - min;
        bits[(int) (offset >>> 6)] |= 1L << offset;
      }
    }
    for (int word = 0; word < words; word++) {
      ranks[word + 1] = ranks[word] + Long.bitCount(bits[word]);
    }
  }

  public static boolean suits(LongVector keys) {
    long range = keys.max() - keys.min();
    return range >= 0 && range < Math.clamp(keys.size() * BITS_PER_KEY, FREE_BITS, MAX_BITS);
  }

  /** The distinct keys. */
  public int size() {
    return ranks[bits.length];
  }

  /** The number of keys below a value that is within the bounds. */
  public int rank(long value) {
    long offset = value - min;
    int word = (int) (offset >>> 6);
    return ranks[word] + Long.bitCount(bits[word] & ((1L << offset) - 1));
  }

  @Override
  public boolean mayHoldAny(long low, long high) {
    if (low > max || high < min) {
      return false;
    }
    return (high >= max ? size() : rank(high + 1)) > (low <= min ? 0 : rank(low));
  }

  @Override
  public int select(long[] values, int count, int[] positions) {
    long[] words = bits;
    long base = min;
    int selected = 0;
    for (int i = 0; i < count; i++) {
      long offset = values[i] - base;
      long word = offset >>> 6;
      // Whether a key is present is too random to branch on.
      positions[selected] = i;
      selected += word < words.length ? (int) (words[(int) word] >>> offset) & 1 : 0;
    }
    return selected;
  }
}
