package dev.gannet.executor.key;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.memory.EntryMemo;
import org.jspecify.annotations.Nullable;

/** Turns the values of one key column into words that are equal exactly when the values are. */
final class ColumnEncoder {
  private final SqlType type;
  private final Interner interner;
  private final boolean adds;
  private final EntryMemo memo = new EntryMemo();

  /** One that does not add gives values that the interner lacks a word that no known value has. */
  ColumnEncoder(SqlType type, Interner interner, boolean adds) {
    this.type = type;
    this.interner = interner;
    this.adds = adds;
  }

  /** The words, with the values' NULLs. */
  LongVector encode(Vector values, Scratch scratch) {
    if (values instanceof DictionaryVector coded
        && coded.dictionary().entries() instanceof BytesVector entries
        && !type.needsKey()) {
      int[] known = memo.numbersFor(coded);
      if (known != null) {
        return encodeCodes(coded, entries, known, scratch);
      }
    }
    FlatVector flat = values.flatten(scratch);
    return switch (flat) {
      case LongVector longs -> longs;
      case DoubleVector doubles -> encodeDoubles(doubles, scratch);
      case BytesVector _, IntervalVector _ ->
          encodeBytes(CanonicalForm.bytesOf(flat, type, scratch), scratch);
      case Decimal64Vector _, Decimal128Vector _, ObjectVector _ -> encodeNumerics(flat, scratch);
    };
  }

  private LongVector encodeCodes(
      DictionaryVector coded, BytesVector entries, int[] known, Scratch scratch) {
    int size = coded.size();
    int[] codes = coded.codes();
    long[] words = scratch.longs(size);
    for (int i = 0; i < size; i++) {
      int word = known[codes[i]];
      if (word == EntryMemo.UNSEEN) {
        word = number(entries, codes[i]);
        known[codes[i]] = word;
      }
      words[i] = word;
    }
    return numbers(words, Gather.nulls(entries.nulls(), codes, size, scratch), size);
  }

  private LongVector encodeBytes(BytesVector bytes, Scratch scratch) {
    long[] words = scratch.longs(bytes.size());
    for (int i = 0; i < bytes.size(); i++) {
      words[i] = number(bytes, i);
    }
    return numbers(words, bytes.nulls(), bytes.size());
  }

  private int number(BytesVector bytes, int row) {
    return bytes.isNull(row)
        ? 0
        : interner.number(bytes.data(), bytes.starts()[row], bytes.lengths()[row], adds);
  }

  private LongVector numbers(long[] words, boolean @Nullable [] nulls, int size) {
    return new LongVector(
        words, nulls, size, adds ? 0 : Interner.ABSENT, Math.max(0, interner.size() - 1));
  }

  private static LongVector encodeDoubles(DoubleVector doubles, Scratch scratch) {
    long[] words = scratch.longs(doubles.size());
    for (int i = 0; i < doubles.size(); i++) {
      words[i] = CanonicalForm.ofDouble(doubles.values()[i]);
    }
    return new LongVector(words, doubles.nulls(), doubles.size());
  }

  private LongVector encodeNumerics(FlatVector numerics, Scratch scratch) {
    long[] words = scratch.longs(numerics.size());
    for (int i = 0; i < numerics.size(); i++) {
      long word = numerics.isNull(i) ? 0 : CanonicalForm.ofNumeric(numerics, i);
      if (word == CanonicalForm.NO_WORD) {
        byte[] bytes = CanonicalForm.bytesOfNumeric(numerics, i);
        // Low bits that are no scale keep these apart from the words of short numerics.
        word = ~((interner.number(bytes, 0, bytes.length, adds) + 1L) << CanonicalForm.SCALE_BITS);
      }
      words[i] = word;
    }
    return new LongVector(words, numerics.nulls(), numerics.size());
  }
}
