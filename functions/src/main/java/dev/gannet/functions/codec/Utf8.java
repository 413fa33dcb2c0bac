package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.ByteSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** Checks and measures UTF-8 in place. All but {@link #validate} take it to be valid. */
public final class Utf8 {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** Raises 22021 unless the bytes are UTF-8 without NUL. */
  public static void validate(byte[] data, int start, int length) {
    int end = start + length;
    int at = start;
    while (at < end) {
      if (end - at >= Long.BYTES && isPlain((long) WORDS.get(data, at))) {
        at += Long.BYTES;
      } else if (data[at] > 0) {
        at++;
      } else if (isSequence(data, at, end)) {
        at += width(data[at]);
      } else {
        throw SqlError.of(
            SqlState.CHARACTER_NOT_IN_REPERTOIRE,
            "invalid byte sequence for encoding \"UTF8\": %s",
            HexFormat.ofDelimiter(" ")
                .withPrefix("0x")
                .formatHex(data, at, at + Math.min(end - at, width(data[at]))));
      }
    }
  }

  /** Whether all eight bytes are from 1 to 127: taking one from a zero sets its high bit. */
  private static boolean isPlain(long word) {
    return ((word | (word - LOW_BITS)) & HIGH_BITS) == 0;
  }

  private static boolean isSequence(byte[] data, int at, int end) {
    int width = width(data[at]);
    if (width == 1 || width > end - at) {
      return false;
    }
    for (int i = 1; i < width; i++) {
      if (!isContinuation(data[at + i])) {
        return false;
      }
    }
    int codePoint = codePointAt(data, at);
    return switch (width) {
      case 2 -> codePoint >= 0x80;
      case 3 -> codePoint >= 0x800 && !Character.isSurrogate((char) codePoint);
      default -> codePoint >= 0x10000 && codePoint <= Character.MAX_CODE_POINT;
    };
  }

  /** The bytes in the character that starts with this one. */
  public static int width(byte lead) {
    int ones = Integer.numberOfLeadingZeros(~lead << 24);
    return ones >= 2 && ones <= 4 ? ones : 1;
  }

  public static boolean isContinuation(byte value) {
    return value < (byte) 0xc0;
  }

  public static int codePointAt(byte[] data, int at) {
    if (data[at] >= 0) {
      return data[at];
    }
    int width = width(data[at]);
    int codePoint = data[at] & (0x7f >> width);
    for (int i = 1; i < width; i++) {
      codePoint = codePoint << 6 | (data[at + i] & 0x3f);
    }
    return codePoint;
  }

  public static void put(int codePoint, ByteSink out) {
    if (codePoint < 0x80) {
      out.put(codePoint);
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out.put((0xff80 >> following) | (codePoint >> (6 * following)));
    for (int i = following - 1; i >= 0; i--) {
      out.put(0x80 | ((codePoint >> (6 * i)) & 0x3f));
    }
  }

  /** The number of characters. */
  public static int count(byte[] data, int start, int length) {
    int end = start + length;
    int continuations = 0;
    int at = start;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(data, at);
      continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
    }
    for (; at < end; at++) {
      continuations += isContinuation(data[at]) ? 1 : 0;
    }
    return length - continuations;
  }

  /** The bytes that the first characters take: all of them, if there are too few. */
  public static int prefixLength(byte[] data, int start, int length, long characters) {
    if (characters >= length) {
      return length;
    }
    int taken = 0;
    for (long i = 0; i < characters && taken < length; i++) {
      byte lead = data[start + taken];
      taken += lead >= 0 ? 1 : width(lead);
    }
    return Math.min(taken, length);
  }

  /** The length in bytes without trailing spaces. */
  public static int unpaddedLength(byte[] data, int start, int length) {
    int kept = length;
    while (kept > 0 && data[start + kept - 1] == ' ') {
      kept--;
    }
    return kept;
  }
}
