package dev.gannet.functions.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.vector.ByteSink;

/**
 * Finds the parts of JSON text that is known to be well formed. A value is the place of its first
 * byte.
 */
final class JsonText {
  /** The place of a value that does not exist. */
  static final int NONE = -1;

  private JsonText() {}

  static int skipSpace(byte[] data, int from, int end) {
    int at = from;
    while (at < end
        && (data[at] == ' ' || data[at] == '\n' || data[at] == '\t' || data[at] == '\r')) {
      at++;
    }
    return at;
  }

  /** The place after a value. */
  static int endOf(byte[] data, int value, int end) {
    int at = value;
    if (data[at] == '"') {
      return endOfString(data, at);
    } else if (data[at] != '{' && data[at] != '[') {
      while (at < end && data[at] > ' ' && data[at] != ',' && data[at] != '}' && data[at] != ']') {
        at++;
      }
      return at;
    }
    int depth = 0;
    do {
      byte next = data[at];
      depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
      at = next == '"' ? endOfString(data, at) : at + 1;
    } while (depth > 0);
    return at;
  }

  private static int endOfString(byte[] data, int quote) {
    int at = quote + 1;
    while (data[at] != '"') {
      at += data[at] == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  /** The first element of an array, or the first key of an object. */
  static int first(byte[] data, int container, int end) {
    int at = skipSpace(data, container + 1, end);
    return data[at] == ']' || data[at] == '}' ? NONE : at;
  }

  /**
   * What follows an item in its container: after a key its value, and after a value the next item.
   */
  static int next(byte[] data, int item, int end) {
    int at = skipSpace(data, endOf(data, item, end), end);
    return data[at] == ',' || data[at] == ':' ? skipSpace(data, at + 1, end) : NONE;
  }

  static int count(byte[] data, int array, int end) {
    int count = 0;
    for (int at = first(data, array, end); at != NONE; at = next(data, at, end)) {
      count++;
    }
    return count;
  }

  /** An element of an array, counted from its end if the index is negative. */
  static int element(byte[] data, int value, int end, long index) {
    if (data[value] != '[') {
      return NONE;
    }
    long left = index < 0 ? index + count(data, value, end) : index;
    int at = left < 0 ? NONE : first(data, value, end);
    for (; left > 0 && at != NONE; left--) {
      at = next(data, at, end);
    }
    return at;
  }

  /** The value of an object's key: the last, unless keys are known to be unique. */
  static int member(
      byte[] data, int value, int end, byte[] key, int keyStart, int keyLength, boolean unique) {
    int found = NONE;
    for (int at = data[value] == '{' ? first(data, value, end) : NONE; at != NONE; ) {
      int member = next(data, at, end);
      if (spells(data, at, key, keyStart, keyLength)) {
        if (unique) {
          return member;
        }
        found = member;
      }
      at = next(data, member, end);
    }
    return found;
  }

  /** Whether the string at a place stands for some text. */
  static boolean spells(byte[] data, int string, byte[] text, int start, int length) {
    for (int i = 0; ; i++) {
      byte next = data[string + 1 + i];
      if (next == '\\') {
        return JsonStrings.unquote(data, string, endOfString(data, string))
            .equals(new String(text, start, length, UTF_8));
      } else if (next == '"' || i == length || next != text[start + i]) {
        return next == '"' && i == length;
      }
    }
  }

  /** Writes a value as {@code ->>} gives it, and tells whether it is other than NULL. */
  static boolean putAsText(byte[] data, int value, int end, ByteSink out) {
    if (value == NONE || data[value] == 'n') {
      return false;
    } else if (data[value] == '"') {
      JsonStrings.unquote(data, value, endOfString(data, value), out);
      return true;
    }
    return put(data, value, end, out);
  }

  /** Writes a value as it is, and tells whether there is one. */
  static boolean put(byte[] data, int value, int end, ByteSink out) {
    if (value != NONE) {
      out.put(data, value, endOf(data, value, end) - value);
    }
    return value != NONE;
  }

  static String typeOf(byte[] data, int start, int length) {
    return switch (data[skipSpace(data, start, start + length)]) {
      case '{' -> "object";
      case '[' -> "array";
      case '"' -> "string";
      case 't', 'f' -> "boolean";
      case 'n' -> "null";
      default -> "number";
    };
  }
}
