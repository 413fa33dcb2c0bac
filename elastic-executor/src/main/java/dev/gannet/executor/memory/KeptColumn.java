package dev.gannet.executor.memory;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Arrays;

/**
 * Copies of one column's values. Text is kept as codes, so that a repeated value is copied once and
 * later operators can still work per entry.
 */
public final class KeptColumn {
  private final VectorBuilder values;
  private final EntryMemo memo = new EntryMemo();
  private int[] codes = {};
  private int size;

  public KeptColumn(SqlType type, int expectedRows) {
    values = VectorBuilder.of(type);
    if (values instanceof BytesVectorBuilder) {
      codes = new int[expectedRows];
    } else {
      values.reserve(expectedRows);
    }
  }

  public void add(Vector vector, Scratch scratch) {
    if (!(values instanceof BytesVectorBuilder)) {
      values.addAll(vector, scratch);
      return;
    }
    if (vector.size() > codes.length - size) {
      codes = Arrays.copyOf(codes, Math.max(size + vector.size(), 2 * codes.length));
    }
    int[] known = vector instanceof DictionaryVector coded ? memo.numbersFor(coded) : null;
    if (known != null) {
      addCoded((DictionaryVector) vector, known, scratch);
    } else {
      for (int i = 0; i < vector.size(); i++) {
        codes[size + i] = values.size() + i;
      }
      values.addAll(vector, scratch);
    }
    size += vector.size();
  }

  private void addCoded(DictionaryVector coded, int[] known, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    int[] fresh = scratch.ints(coded.size());
    int count = 0;
    for (int i = 0; i < coded.size(); i++) {
      int code = coded.codes()[i];
      if (known[code] == EntryMemo.UNSEEN) {
        known[code] = values.size() + count;
        fresh[count++] = code;
      }
      codes[size + i] = known[code];
    }
    values.addAll(coded.dictionary().entries().take(fresh, count, scratch), scratch);
    scratch.release(mark);
  }

  /** The values so far. Adding more does not disturb them. */
  public Vector build() {
    return values instanceof BytesVectorBuilder
        ? new DictionaryVector(new Dictionary(values.build()), codes, size)
        : values.build();
  }

  long retainedBytes() {
    return values.retainedBytes() + 4L * codes.length;
  }
}
