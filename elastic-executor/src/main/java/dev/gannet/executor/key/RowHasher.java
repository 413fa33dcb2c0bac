package dev.gannet.executor.key;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import java.util.Arrays;
import java.util.List;

/**
 * Spreads rows over partitions, so that equal keys meet whichever thread or executor holds them.
 */
public final class RowHasher {
  private static final long NULL_WORD = 0x6a09e667f3bcc908L;

  private RowHasher() {}

  /**
   * The partition of each row, from 0 up to {@code partitions}.
   *
   * @param seed differs between uses, so that rows which one has brought together still spread
   */
  public static int[] partition(
      Batch keys, List<SqlType> types, long seed, int partitions, Scratch scratch) {
    int size = keys.size();
    long[] hashes = scratch.longs(size);
    Arrays.fill(hashes, 0, size, Hashes.combine(seed, 1));
    for (int column = 0; column < types.size(); column++) {
      FlatVector values = keys.column(column).flatten(scratch);
      long[] words = words(values, types.get(column), scratch);
      boolean[] nulls = values.nulls();
      for (int i = 0; i < size; i++) {
        hashes[i] = Hashes.combine(hashes[i], nulls != null && nulls[i] ? NULL_WORD : words[i]);
      }
    }
    int[] targets = scratch.ints(size);
    for (int i = 0; i < size; i++) {
      targets[i] = (int) (((hashes[i] >>> 32) * partitions) >>> 32);
    }
    return targets;
  }

  private static long[] words(FlatVector values, SqlType type, Scratch scratch) {
    if (values instanceof LongVector longs) {
      return longs.values();
    }
    long[] words = scratch.longs(values.size());
    switch (values) {
      case DoubleVector doubles -> {
        for (int i = 0; i < values.size(); i++) {
          words[i] = CanonicalForm.ofDouble(doubles.values()[i]);
        }
      }
      case BytesVector _, IntervalVector _ -> {
        BytesVector bytes = CanonicalForm.bytesOf(values, type, scratch);
        for (int i = 0; i < values.size(); i++) {
          words[i] = Hashes.ofBytes(bytes.data(), bytes.starts()[i], bytes.lengths()[i]);
        }
      }
      default -> {
        for (int i = 0; i < values.size(); i++) {
          words[i] = values.isNull(i) ? 0 : numericWord(values, i);
        }
      }
    }
    return words;
  }

  private static long numericWord(FlatVector numerics, int row) {
    long word = CanonicalForm.ofNumeric(numerics, row);
    return word != CanonicalForm.NO_WORD
        ? word
        : Arrays.hashCode(CanonicalForm.bytesOfNumeric(numerics, row));
  }
}
