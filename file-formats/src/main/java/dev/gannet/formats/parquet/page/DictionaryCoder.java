package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Replaces the values of one chunk by the numbers of their first appearances. */
final class DictionaryCoder {
  /** Collisions allowed per value, so that values made to collide cost linear time. */
  private static final int MAX_COLLISIONS = 8;

  private DictionaryCoder() {}

  /**
   * Fills in the codes and gives the entries, or {@code null} if there are far more than expected.
   */
  static @Nullable FlatVector encode(
      FlatVector values, long[] hashes, int expectedEntries, long[] codes, Scratch scratch) {
    int maxEntries = 2 * expectedEntries + 16;
    int mask = 4 * Integer.highestOneBit(maxEntries) - 1;
    int[] slots = scratch.ints(mask + 1);
    Arrays.fill(slots, 0, mask + 1, -1);
    int[] firstRows = scratch.ints(maxEntries);
    long[] entryHashes = scratch.longs(maxEntries);
    BytesVector binary = values instanceof BytesVector bytes ? bytes : null;
    long collisionsLeft = (long) MAX_COLLISIONS * values.size();
    int entries = 0;
    for (int row = 0, rows = values.size(); row < rows; row++) {
      long hash = hashes[row];
      int slot = (int) hash & mask;
      int code;
      while ((code = slots[slot]) >= 0
          && !(entryHashes[code] == hash
              && (binary == null || same(binary, firstRows[code], row)))) {
        slot = (slot + 1) & mask;
        if (--collisionsLeft < 0) {
          return null;
        }
      }
      if (code < 0) {
        if (entries == maxEntries) {
          return null;
        }
        code = entries++;
        slots[slot] = code;
        firstRows[code] = row;
        entryHashes[code] = hash;
      }
      codes[row] = code;
    }
    return values.take(firstRows, entries, scratch);
  }

  /** Whether two rows that have the same hash are equal. */
  private static boolean same(BytesVector values, int left, int right) {
    if (Math.max(values.lengths()[left], values.lengths()[right]) <= ValueHashes.MAX_EXACT_LENGTH) {
      return true;
    }
    int leftStart = values.starts()[left];
    int rightStart = values.starts()[right];
    return Arrays.equals(
        values.data(),
        leftStart,
        leftStart + values.lengths()[left],
        values.data(),
        rightStart,
        rightStart + values.lengths()[right]);
  }
}
