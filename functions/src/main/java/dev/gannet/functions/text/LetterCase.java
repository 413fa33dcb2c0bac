package dev.gannet.functions.text;

import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.Utf8;

/** Changes of case, one character for one. */
final class LetterCase {
  private LetterCase() {}

  static void lower(byte[] data, int start, int length, ByteSink out) {
    for (int at = start; at < start + length; at += Utf8.width(data[at])) {
      Utf8.put(Character.toLowerCase(Utf8.codePointAt(data, at)), out);
    }
  }

  static void upper(byte[] data, int start, int length, ByteSink out) {
    for (int at = start; at < start + length; at += Utf8.width(data[at])) {
      Utf8.put(Character.toUpperCase(Utf8.codePointAt(data, at)), out);
    }
  }

  /** A word is a run of letters and ASCII digits. */
  static void initcap(byte[] data, int start, int length, ByteSink out) {
    boolean inWord = false;
    for (int at = start; at < start + length; at += Utf8.width(data[at])) {
      int character = Utf8.codePointAt(data, at);
      boolean ofWord = CharacterClasses.isAlphanumeric(character);
      // Text starts with a word, and each change between the two kinds starts another.
      boolean starts = at == start || ofWord != inWord;
      Utf8.put(starts ? Character.toUpperCase(character) : Character.toLowerCase(character), out);
      inWord = ofWord;
    }
  }
}
