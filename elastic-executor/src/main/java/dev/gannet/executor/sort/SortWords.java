package dev.gannet.executor.sort;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;

/** Spells a value as a series of words whose signed order is the value's order. */
final class SortWords {
  /** A word of text holds this many bytes, then how many the value has left, up to one more. */
  private static final int TEXT_BYTES = 7;

  private SortWords() {}

  /** Writes word number {@code depth} of the rows between two places in {@code rows}. */
  static void fill(FlatVector column, int depth, int[] rows, int from, int to, long[] words) {
    switch (column) {
      case LongVector longs -> {
        for (int i = from; i < to; i++) {
          words[i] = longs.values()[rows[i]];
        }
      }
      case Decimal64Vector narrow -> fill(narrow.unscaled(), depth, rows, from, to, words);
      case Decimal128Vector wide -> {
        for (int i = from; i < to; i++) {
          words[i] = depth == 0 ? wide.high()[rows[i]] : wide.low()[rows[i]] ^ Long.MIN_VALUE;
        }
      }
      case DoubleVector doubles -> {
        for (int i = from; i < to; i++) {
          long bits = Double.doubleToLongBits(doubles.values()[rows[i]] + 0.0);
          words[i] = bits ^ (bits >> 63 >>> 1);
        }
      }
      case IntervalVector spans -> {
        for (int i = from; i < to; i++) {
          long micros = spans.micros()[rows[i]];
          words[i] =
              depth == 0
                  ? Interval.wholeDays(spans.months()[rows[i]], spans.days()[rows[i]], micros)
                  : Interval.microsOfDay(micros);
        }
      }
      case BytesVector text -> {
        for (int i = from; i < to; i++) {
          words[i] = textWord(text, rows[i], depth * TEXT_BYTES);
        }
      }
      case ObjectVector _ -> throw SqlError.internal("objects have no sort words");
    }
  }

  /** Whether the values that have this word at this depth have further words. */
  static boolean continues(FlatVector column, int depth, long word) {
    return switch (column) {
      case BytesVector _ -> (word & 0xff) > TEXT_BYTES;
      case Decimal128Vector _, IntervalVector _ -> depth == 0;
      case LongVector _, Decimal64Vector _, DoubleVector _, ObjectVector _ -> false;
    };
  }

  private static long textWord(BytesVector text, int row, int offset) {
    int start = text.starts()[row] + offset;
    int left = text.lengths()[row] - offset;
    long word = Math.min(left, TEXT_BYTES + 1);
    for (int i = 0; i < Math.min(left, TEXT_BYTES); i++) {
      word |= (text.data()[start + i] & 0xffL) << (56 - 8 * i);
    }
    return word ^ Long.MIN_VALUE;
  }
}
