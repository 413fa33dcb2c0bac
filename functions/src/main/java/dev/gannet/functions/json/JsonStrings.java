package dev.gannet.functions.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.Utf8;
import java.util.HexFormat;

/** The quotes and escapes of JSON's strings. */
public final class JsonStrings {
  private static final String ESCAPED = "\"\\\b\f\n\r\t/";
  private static final String LETTERS = "\"\\bfnrt/";

  private JsonStrings() {}

  public static void quote(String text, ByteSink out) {
    byte[] data = text.getBytes(UTF_8);
    quote(data, 0, data.length, out);
  }

  static void quote(byte[] data, int start, int length, ByteSink out) {
    out.put('"');
    int from = start;
    for (int at = start; at < start + length; at++) {
      if (data[at] == '"' || data[at] == '\\' || (data[at] >= 0 && data[at] < ' ')) {
        out.put(data, from, at - from);
        int known = ESCAPED.indexOf(data[at]);
        out.put(
            known >= 0
                ? "\\" + LETTERS.charAt(known)
                : "\\u00" + HexFormat.of().toHexDigits(data[at]));
        from = at + 1;
      }
    }
    out.put(data, from, start + length - from);
    out.put('"');
  }

  static boolean isEscapeLetter(int letter) {
    return LETTERS.indexOf(letter) >= 0;
  }

  /** The text of a well-formed string that lies, with its quotes, between two places. */
  static String unquote(byte[] data, int start, int end) {
    ByteSink text = new ByteSink();
    unquote(data, start, end, text);
    return new String(text.array(), 0, text.size(), UTF_8);
  }

  static void unquote(byte[] data, int start, int end, ByteSink out) {
    int from = start + 1;
    for (int at = from; at < end - 1; at++) {
      if (data[at] == '\\') {
        out.put(data, from, at - from);
        if (data[++at] == 'u') {
          at = putUnicode(data, at + 1, out) - 1;
        } else {
          out.put(ESCAPED.charAt(LETTERS.indexOf(data[at])));
        }
        from = at + 1;
      }
    }
    out.put(data, from, end - 1 - from);
  }

  /** Writes the character whose hexadecimal digits are at a place, and gives the place after it. */
  private static int putUnicode(byte[] data, int at, ByteSink out) {
    char unit = unit(data, at);
    if (unit == 0) {
      throw SqlError.of(SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
          .detail("\\u0000 cannot be converted to text.");
    } else if (!Character.isSurrogate(unit)) {
      Utf8.put(unit, out);
      return at + 4;
    } else if (data[at + 4] != '\\'
        || data[at + 5] != 'u'
        || !Character.isSurrogatePair(unit, unit(data, at + 6))) {
      throw JsonParser.invalid().detail("Unicode low surrogate must follow a high surrogate.");
    }
    Utf8.put(Character.toCodePoint(unit, unit(data, at + 6)), out);
    return at + 10;
  }

  private static char unit(byte[] data, int at) {
    return (char) HexFormat.fromHexDigits(new String(data, at, 4, UTF_8));
  }

  static int compareKeys(String left, String right) {
    int order = Integer.compare(utf8Length(left), utf8Length(right));
    for (int i = 0; order == 0 && i < left.length(); i++) {
      order = Integer.compare(left.codePointAt(i), right.codePointAt(i));
    }
    return order;
  }

  private static int utf8Length(String text) {
    int length = text.length();
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      length += unit < 0x80 ? 0 : unit < 0x800 || Character.isSurrogate(unit) ? 1 : 2;
    }
    return length;
  }
}
