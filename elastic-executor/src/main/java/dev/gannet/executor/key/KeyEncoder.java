package dev.gannet.executor.key;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.QueryMemory;
import java.util.Arrays;
import java.util.List;

/**
 * Turns rows of key columns into rows of words, for one thread: a word per column, followed by
 * words with a bit for each column that is NULL. The words themselves are never NULL.
 */
public final class KeyEncoder {
  private static final int COLUMNS_PER_MASK = 62;
  private static final long[] ZEROS = new long[Batch.DEFAULT_ROWS];

  private final List<Interner> interners;
  private final ColumnEncoder[] columns;

  public KeyEncoder(List<SqlType> types, QueryMemory memory) {
    this(types, types.stream().map(_ -> new Interner(memory)).toList(), true);
  }

  private KeyEncoder(List<SqlType> types, List<Interner> interners, boolean adds) {
    this.interners = interners;
    columns = new ColumnEncoder[types.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new ColumnEncoder(types.get(i), interners.get(i), adds);
    }
  }

  /**
   * An encoder for another thread to look up the keys that this one has seen, and no longer adds
   * to.
   */
  public KeyEncoder reader(List<SqlType> types) {
    return new KeyEncoder(types, interners, false);
  }

  /** The words in a row. */
  public int width() {
    return columns.length + Math.ceilDiv(columns.length, COLUMNS_PER_MASK);
  }

  public LongVector[] encode(Batch keys, Scratch scratch) {
    int size = keys.size();
    LongVector[] words = new LongVector[width()];
    LongVector noNulls =
        new LongVector(size <= ZEROS.length ? ZEROS : new long[size], null, size, 0, 0);
    Arrays.fill(words, columns.length, words.length, noNulls);
    for (int i = 0; i < columns.length; i++) {
      words[i] = columns[i].encode(keys.column(i), scratch);
      boolean[] nulls = words[i].nulls();
      if (nulls != null) {
        int mask = columns.length + i / COLUMNS_PER_MASK;
        words[mask] = withBit(words[mask], nulls, 1L << (i % COLUMNS_PER_MASK), scratch);
        words[i] = zeroed(words[i], nulls, scratch);
      }
    }
    return words;
  }

  public void release() {
    interners.forEach(Interner::release);
  }

  private static LongVector withBit(LongVector mask, boolean[] nulls, long bit, Scratch scratch) {
    long[] bits = scratch.longs(mask.size());
    for (int i = 0; i < mask.size(); i++) {
      bits[i] = mask.values()[i] | (nulls[i] ? bit : 0);
    }
    return new LongVector(bits, null, mask.size(), 0, mask.max() | bit);
  }

  private static LongVector zeroed(LongVector words, boolean[] nulls, Scratch scratch) {
    long[] values = scratch.longs(words.size());
    for (int i = 0; i < words.size(); i++) {
      values[i] = nulls[i] ? 0 : words.values()[i];
    }
    return new LongVector(
        values, null, words.size(), Math.min(0, words.min()), Math.max(0, words.max()));
  }
}
