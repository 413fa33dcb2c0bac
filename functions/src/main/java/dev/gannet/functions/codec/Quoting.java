package dev.gannet.functions.codec;

import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.text.Strings;

/** Writes an element of an array or a field of a row, in quotes if it needs them. */
final class Quoting {
  private Quoting() {}

  /**
   * @param delimiters the characters of the syntax around it
   * @param doubles whether a quote is escaped by another, rather than by a backslash
   */
  static void put(ByteSink text, String delimiters, boolean forced, boolean doubles, ByteSink out) {
    Strings.checkSize(text.size());
    byte[] data = text.array();
    boolean quoted = forced || text.size() == 0;
    for (int i = 0; i < text.size() && !quoted; i++) {
      quoted =
          data[i] == '"'
              || data[i] == '\\'
              || Ascii.isSpace(data[i])
              || delimiters.indexOf(data[i]) >= 0;
    }
    if (!quoted) {
      out.put(data, 0, text.size());
      return;
    }
    out.put('"');
    for (int i = 0; i < text.size(); i++) {
      if (data[i] == '"' || data[i] == '\\') {
        out.put(doubles ? data[i] : '\\');
      }
      out.put(data[i]);
    }
    out.put('"');
  }
}
