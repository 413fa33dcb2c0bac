package dev.gannet.formats.delimited;

import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.Utf8;

/** Splits the text format, in which a backslash escapes. */
final class TextSplitter extends FieldSplitter {
  TextSplitter(TextFormat format) {
    super(format, '\\');
  }

  @Override
  int addEscaped(byte[] data, int start, int opened, int end) {
    int stop = opened;
    while (stop + 1 < end && data[stop] == '\\') {
      stop = find(data, stop + 2, end);
    }
    if (isNullString(data, start, stop)) {
      fields.addNull();
    } else {
      addUnescaped(data, start, stop);
    }
    // A backslash that ends the input is dropped.
    return stop < end && data[stop] == '\\' ? end : stop;
  }

  private void addUnescaped(byte[] data, int start, int end) {
    ByteSink out = fields.buffer();
    int first = out.size();
    int at = start;
    while (at < end) {
      int backslash = find(data, at, end);
      out.put(data, at, backslash - at);
      at = backslash < end ? unescape(data, backslash + 1, end, out) : end;
    }
    // Octal and hexadecimal escapes can spell any byte.
    Utf8.validate(out.array(), first, out.size() - first);
    fields.addBuffered(first);
  }

  /** Writes the byte that the text after a backslash stands for, and gives that text's end. */
  private static int unescape(byte[] data, int at, int end, ByteSink out) {
    if (digit(data, at, end, 8) >= 0) {
      return putNumber(data, at, Math.min(end, at + 3), 8, out);
    } else if (data[at] == 'x' && digit(data, at + 1, end, 16) >= 0) {
      return putNumber(data, at + 1, Math.min(end, at + 3), 16, out);
    }
    out.put(
        switch (data[at]) {
          case 'b' -> '\b';
          case 'f' -> '\f';
          case 'n' -> '\n';
          case 'r' -> '\r';
          case 't' -> '\t';
          case 'v' -> 0x0b;
          default -> data[at];
        });
    return at + 1;
  }

  private static int putNumber(byte[] data, int start, int end, int radix, ByteSink out) {
    int value = 0;
    int at = start;
    for (; digit(data, at, end, radix) >= 0; at++) {
      value = value * radix + digit(data, at, end, radix);
    }
    out.put(value);
    return at;
  }

  private static int digit(byte[] data, int at, int end, int radix) {
    return at < end && data[at] > 0 ? Character.digit(data[at], radix) : -1;
  }
}
