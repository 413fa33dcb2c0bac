package dev.gannet.executor.key;

import dev.gannet.core.vector.LongVector;
import dev.gannet.executor.memory.QueryMemory;

/** A set of integer join keys, for a scan to drop rows by. It may pass a key that it lacks. */
public sealed interface KeyFilter permits KeyBitmap, KeyBloom {
  /** The filter of the keys that are not NULL. */
  static KeyFilter of(LongVector keys, QueryMemory memory) {
    LongVector measured = keys.measured();
    return KeyBitmap.suits(measured)
        ? new KeyBitmap(measured, memory)
        : new KeyBloom(measured, memory);
  }

  /** False only when no key lies between these bounds. */
  boolean mayHoldAny(long min, long max);

  /** Writes the positions of the values that may be keys, and gives their count. */
  int select(long[] values, int count, int[] positions);
}
