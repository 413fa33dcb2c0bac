package dev.gannet.functions.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;

/** What the codecs share: decimal digits, surrounding space and the complaint about bad input. */
final class Ascii {
  private Ascii() {}

  static String text(byte[] data, int start, int length) {
    return new String(data, start, length, UTF_8);
  }

  /** The text without the white space of C's {@code isspace} around it, its letters lowered. */
  static String normalize(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (to > from && isSpace(text.charAt(to - 1))) {
      to--;
    }
    char[] chars = text.substring(from, to).toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = lower(chars[i]);
    }
    return new String(chars);
  }

  static char lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char) (c + ('a' - 'A')) : c;
  }

  static boolean isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** The value of at most 18 decimal digits, or -1 if any byte is something else. */
  static long digits(byte[] data, int start, int length) {
    long value = 0;
    for (int i = start; i < start + length; i++) {
      int digit = data[i] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Writes the magnitude of a value, with leading zeros up to a width. */
  static void putDigits(long value, int width, ByteSink out) {
    // Only the negative range holds every magnitude.
    long rest = value > 0 ? -value : value;
    int count = 1;
    while (count <= Decimals.MAX_LONG_DIGITS && rest <= -Decimals.powerOfTen(count)) {
      count++;
    }
    count = Math.max(count, width);
    int start = out.extend(count);
    byte[] array = out.array();
    for (int i = start + count - 1; i >= start; i--) {
      long quotient = rest / 10;
      array[i] = (byte) ('0' + (quotient * 10 - rest));
      rest = quotient;
    }
  }

  static void putInteger(long value, ByteSink out) {
    if (value < 0) {
      out.put('-');
    }
    putDigits(value, 1, out);
  }

  static SqlError invalid(SqlType type, String text) {
    return SqlError.of(
        SqlState.INVALID_TEXT_REPRESENTATION,
        "invalid input syntax for type %s: \"%s\"",
        type.kind().displayName(),
        text);
  }
}
