package dev.gannet.functions.text;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.codec.Utf8;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The functions that measure, search and build text. */
public final class Strings {
  /** The most bytes in one text that a function builds. */
  static final int MAX_BYTES = 256 << 20;

  private Strings() {}

  public static void checkSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested length too large")
          .detail("A text value may take at most %d bytes.", MAX_BYTES);
    }
  }

  static int unpaddedLength(byte[] data, int start, int length) {
    return Utf8.count(data, start, Utf8.unpaddedLength(data, start, length));
  }

  static int octetLength(byte[] data, int start, int length) {
    return length;
  }

  static int bitLength(byte[] data, int start, int length) {
    if (length > Integer.MAX_VALUE / Byte.SIZE) {
      throw ArithmeticErrors.outOfRange(TypeKind.INT4);
    }
    return length * Byte.SIZE;
  }

  static int ascii(byte[] data, int start, int length) {
    return length == 0 ? 0 : Utf8.codePointAt(data, start);
  }

  static void chr(int codePoint, ByteSink out) {
    if (codePoint < 0) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "character number must be positive");
    } else if (codePoint == 0) {
      throw SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "null character not permitted");
    } else if (codePoint > Character.MAX_CODE_POINT
        || Character.getType(codePoint) == Character.SURROGATE) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "requested character %s for encoding: %d",
          codePoint > Character.MAX_CODE_POINT ? "too large" : "not valid",
          codePoint);
    }
    Utf8.put(codePoint, out);
  }

  static int strpos(
      byte[] data, int start, int length, byte[] part, int partStart, int partLength) {
    int found = Needle.find(data, start, start + length, part, partStart, partLength);
    return found < 0 ? 0 : Utf8.count(data, start, found - start) + 1;
  }

  static boolean startsWith(
      byte[] data, int start, int length, byte[] part, int partStart, int partLength) {
    return partLength <= length && Needle.isAt(data, start, part, partStart, partLength);
  }

  /** How often a part that is not empty occurs without overlapping. */
  static int occurrences(
      byte[] data, int start, int length, byte[] part, int partStart, int partLength) {
    int count = 0;
    int at = Needle.find(data, start, start + length, part, partStart, partLength);
    while (at >= 0) {
      count++;
      at = Needle.find(data, at + partLength, start + length, part, partStart, partLength);
    }
    return count;
  }

  static void append(
      byte[] data,
      int start,
      int length,
      byte[] tail,
      int tailStart,
      int tailLength,
      ByteSink out) {
    checkSize((long) length + tailLength);
    out.put(data, start, length);
    out.put(tail, tailStart, tailLength);
  }

  static void replace(
      byte[] data,
      int start,
      int length,
      byte[] old,
      int oldStart,
      int oldLength,
      byte[] fresh,
      int freshStart,
      int freshLength,
      ByteSink out) {
    int end = start + length;
    int from = start;
    long size = length;
    int at = oldLength == 0 ? -1 : Needle.find(data, from, end, old, oldStart, oldLength);
    while (at >= 0) {
      size += freshLength - oldLength;
      checkSize(size);
      out.put(data, from, at - from);
      out.put(fresh, freshStart, freshLength);
      from = at + oldLength;
      at = Needle.find(data, from, end, old, oldStart, oldLength);
    }
    out.put(data, from, end - from);
  }

  static void translate(
      byte[] data,
      int start,
      int length,
      byte[] old,
      int oldStart,
      int oldLength,
      byte[] fresh,
      int freshStart,
      int freshLength,
      ByteSink out) {
    int begun = out.size();
    for (int at = start; at < start + length; at += Utf8.width(data[at])) {
      int position = strpos(old, oldStart, oldLength, data, at, Utf8.width(data[at]));
      if (position == 0) {
        out.put(data, at, Utf8.width(data[at]));
      } else {
        put(fresh, Slices.substring(fresh, freshStart, freshLength, position, 1), out);
      }
    }
    checkSize(out.size() - begun);
  }

  static void overlay(
      byte[] data,
      int start,
      int length,
      byte[] fresh,
      int freshStart,
      int freshLength,
      long position,
      long count,
      ByteSink out) {
    long head = Slices.substring(data, start, length, 1, position - 1);
    if (position + count > Integer.MAX_VALUE) {
      throw ArithmeticErrors.outOfRange(TypeKind.INT4);
    }
    long tail = Slices.substringToEnd(data, start, length, position + count);
    checkSize((long) Slices.length(head) + freshLength + Slices.length(tail));
    put(data, head, out);
    out.put(fresh, freshStart, freshLength);
    put(data, tail, out);
  }

  static void overlayOwnLength(
      byte[] data,
      int start,
      int length,
      byte[] fresh,
      int freshStart,
      int freshLength,
      long position,
      ByteSink out) {
    int count = Utf8.count(fresh, freshStart, freshLength);
    overlay(data, start, length, fresh, freshStart, freshLength, position, count, out);
  }

  private static void put(byte[] data, long place, ByteSink out) {
    out.put(data, Slices.start(place), Slices.length(place));
  }

  static void padStart(
      byte[] data,
      int start,
      int length,
      long width,
      byte[] fill,
      int fillStart,
      int fillLength,
      ByteSink out) {
    int kept = Utf8.prefixLength(data, start, length, width);
    putFill(kept, width - Utf8.count(data, start, kept), fill, fillStart, fillLength, out);
    out.put(data, start, kept);
  }

  static void padEnd(
      byte[] data,
      int start,
      int length,
      long width,
      byte[] fill,
      int fillStart,
      int fillLength,
      ByteSink out) {
    int kept = Utf8.prefixLength(data, start, length, width);
    out.put(data, start, kept);
    putFill(kept, width - Utf8.count(data, start, kept), fill, fillStart, fillLength, out);
  }

  private static void putFill(
      int otherBytes, long characters, byte[] fill, int start, int length, ByteSink out) {
    if (characters > 0 && length > 0) {
      int each = Utf8.count(fill, start, length);
      int rest = Utf8.prefixLength(fill, start, length, characters % each);
      checkSize(otherBytes + characters / each * length + rest);
      repeat(fill, start, length, characters / each, out);
      out.put(fill, start, rest);
    }
  }

  static void repeat(byte[] data, int start, int length, long times, ByteSink out) {
    checkSize(length * times);
    for (long i = 0; i < times && length > 0; i++) {
      out.put(data, start, length);
    }
  }

  static void reverse(byte[] data, int start, int length, ByteSink out) {
    for (int at = start + length - 1; at >= start; at--) {
      if (!Utf8.isContinuation(data[at])) {
        out.put(data, at, Utf8.width(data[at]));
      }
    }
  }

  static String md5(byte[] data, int start, int length) {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      digest.update(data, start, length);
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException missing) {
      throw SqlError.internal("this JVM has no MD5").causedBy(missing);
    }
  }
}
