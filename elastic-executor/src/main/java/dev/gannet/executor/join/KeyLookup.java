package dev.gannet.executor.join;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.KeyBitmap;
import dev.gannet.executor.key.KeyEncoder;
import dev.gannet.executor.key.KeyIndex;
import dev.gannet.executor.rows.Selections;
import java.util.List;

/**
 * Numbers the distinct keys of a join's build side from 0, and finds probe rows' keys among them.
 */
sealed interface KeyLookup {
  /** Finds keys, for one thread. */
  interface Finder {
    /**
     * Writes the positions of the rows that have a known key and those keys' ids; gives the count.
     */
    int find(Batch keys, int[] positions, int[] ids, Scratch scratch);
  }

  int size();

  Finder finder(List<SqlType> probeTypes);

  default void release() {}

  /** A join without keys: every row has the same one. */
  record Keyless(int size) implements KeyLookup {
    @Override
    public Finder finder(List<SqlType> probeTypes) {
      return (keys, positions, ids, _) -> {
        int count = size == 0 ? 0 : keys.size();
        for (int i = 0; i < count; i++) {
          positions[i] = i;
          ids[i] = 0;
        }
        return count;
      };
    }
  }

  /** One integer key in a modest range: its id is its rank. */
  record Dense(KeyBitmap bitmap) implements KeyLookup, Finder {
    @Override
    public int size() {
      return bitmap.size();
    }

    @Override
    public Finder finder(List<SqlType> probeTypes) {
      return this;
    }

    @Override
    public int find(Batch keys, int[] positions, int[] ids, Scratch scratch) {
      LongVector key = (LongVector) keys.column(0).flatten(scratch);
      long[] values = key.values();
      int count =
          Selections.dropNulls(
              key.nulls(), positions, bitmap.select(values, keys.size(), positions));
      for (int i = 0; i < count; i++) {
        ids[i] = bitmap.rank(values[positions[i]]);
      }
      return count;
    }
  }

  /** Any other keys. */
  record Hashed(KeyEncoder encoder, KeyIndex index) implements KeyLookup {
    @Override
    public int size() {
      return index.size();
    }

    @Override
    public Finder finder(List<SqlType> probeTypes) {
      KeyEncoder reader = encoder.reader(probeTypes);
      return (keys, positions, ids, scratch) -> {
        index.find(reader.encode(keys, scratch), keys.size(), ids, scratch);
        int count = 0;
        for (int i = 0; i < keys.size(); i++) {
          int id = ids[i];
          positions[count] = i;
          ids[count] = id;
          count += ~id >>> 31;
        }
        return count;
      };
    }

    @Override
    public void release() {
      encoder.release();
      index.release();
    }
  }
}
