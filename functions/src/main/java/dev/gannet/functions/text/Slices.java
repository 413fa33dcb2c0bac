package dev.gannet.functions.text;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;

/**
 * The functions whose result is a part of their first argument. Each gives the part's place, packed
 * in a {@code long}, so no text is copied.
 */
final class Slices {
  private Slices() {}

  static Kernel kernel(String methodName) {
    Kernel places = MethodKernel.of(Slices.class, methodName);
    return (arguments, rows, scratch) -> {
      BytesVector text = (BytesVector) arguments[0].flatten(scratch);
      Vector[] flattened = arguments.clone();
      flattened[0] = text;
      LongVector packed = (LongVector) places.apply(flattened, rows, scratch);
      int[] starts = scratch.ints(rows);
      int[] lengths = scratch.ints(rows);
      for (int i = 0; i < rows; i++) {
        long place = packed.isNull(i) ? 0 : packed.values()[i];
        starts[i] = start(place);
        lengths[i] = length(place);
      }
      return new BytesVector(text.data(), starts, lengths, packed.nulls(), rows);
    };
  }

  private static long between(int start, int end) {
    return (long) start << Integer.SIZE | (end - start);
  }

  static int start(long place) {
    return (int) (place >> Integer.SIZE);
  }

  static int length(long place) {
    return (int) place;
  }

  static long substring(byte[] data, int start, int length, long position, long count) {
    if (count < 0) {
      throw SqlError.of(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
    }
    long skipped = Math.max(position - 1, 0);
    int from = start + Utf8.prefixLength(data, start, length, skipped);
    long taken = position - 1 + count - skipped;
    return between(from, from + Utf8.prefixLength(data, from, start + length - from, taken));
  }

  static long substringToEnd(byte[] data, int start, int length, long position) {
    return between(start + Utf8.prefixLength(data, start, length, position - 1), start + length);
  }

  static long left(byte[] data, int start, int length, long count) {
    long taken = count < 0 ? Utf8.count(data, start, length) + count : count;
    return between(start, start + Utf8.prefixLength(data, start, length, taken));
  }

  static long right(byte[] data, int start, int length, int count) {
    // As in PostgreSQL, the lowest integer is its own negation and so skips nothing.
    int skipped = count < 0 ? -count : Utf8.count(data, start, length) - count;
    return substringToEnd(data, start, length, skipped + 1L);
  }

  static long trimStart(
      byte[] data, int start, int length, byte[] set, int setStart, int setLength) {
    int end = start + length;
    int at = start;
    while (at < end && isIn(data, at, set, setStart, setLength)) {
      at += Utf8.width(data[at]);
    }
    return between(at, end);
  }

  static long trimEnd(byte[] data, int start, int length, byte[] set, int setStart, int setLength) {
    int end = start + length;
    for (int at = end - 1; at >= start; at--) {
      if (!Utf8.isContinuation(data[at])) {
        if (!isIn(data, at, set, setStart, setLength)) {
          break;
        }
        end = at;
      }
    }
    return between(start, end);
  }

  static long trimBoth(
      byte[] data, int start, int length, byte[] set, int setStart, int setLength) {
    long rest = trimStart(data, start, length, set, setStart, setLength);
    return trimEnd(data, start(rest), length(rest), set, setStart, setLength);
  }

  private static boolean isIn(byte[] data, int at, byte[] set, int setStart, int setLength) {
    return Needle.find(set, setStart, setStart + setLength, data, at, Utf8.width(data[at])) >= 0;
  }

  static long splitPart(
      byte[] data, int start, int length, byte[] mark, int markStart, int markLength, long field) {
    if (field == 0) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
    }
    int end = start + length;
    if (markLength == 0) {
      return between(start, Math.abs(field) == 1 ? end : start);
    }
    long skipped =
        field > 0
            ? field - 1
            : Strings.occurrences(data, start, length, mark, markStart, markLength) + 1 + field;
    int from = start;
    int next = Needle.find(data, from, end, mark, markStart, markLength);
    for (; skipped > 0 && next >= 0; skipped--) {
      from = next + markLength;
      next = Needle.find(data, from, end, mark, markStart, markLength);
    }
    return skipped != 0 ? between(start, start) : between(from, next < 0 ? end : next);
  }
}
