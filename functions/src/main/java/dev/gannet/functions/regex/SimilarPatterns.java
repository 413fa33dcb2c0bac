package dev.gannet.functions.regex;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.List;

/** Rewrites the patterns of SIMILAR TO as regular expressions. */
final class SimilarPatterns {
  /**
   * The text before the first marker takes as little as it can, and that between the two as much.
   */
  private static final List<String> MARKERS = List.of("){1,1}?(", "){1,1}(?:");

  private SimilarPatterns() {}

  static String withBackslash(String pattern) {
    return translate(pattern, "\\");
  }

  static String translate(String pattern, String escape) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw SqlError.of(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
          .hint("Escape string must be empty or one character.");
    }
    StringBuilder regex = new StringBuilder("^(?:");
    int markers = 0;
    int brackets = 0;
    int bracketStart = 0;
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      String text = Character.toString(character);
      if (escaped && character == '"' && brackets == 0) {
        if (markers == MARKERS.size()) {
          throw SqlError.of(
              SqlState.INVALID_USE_OF_ESCAPE_CHARACTER,
              "SQL regular expression may not contain more than two escape-double-quote"
                  + " separators");
        }
        regex.append(MARKERS.get(markers++));
      } else if (escaped) {
        regex.append('\\').append(text);
      } else if (text.equals(escape)) {
        escaped = true;
        continue;
      } else if (brackets > 0) {
        boolean first =
            regex.length() == bracketStart
                || (regex.length() == bracketStart + 1 && regex.charAt(bracketStart) == '^');
        brackets += character == '[' ? 1 : character == ']' && !first ? -1 : 0;
        regex.append(character == '\\' ? "\\\\" : text);
      } else {
        regex.append(outsideBrackets(text));
        brackets = character == '[' ? 1 : 0;
        bracketStart = regex.length();
      }
      escaped = false;
    }
    return regex + ")$";
  }

  private static String outsideBrackets(String character) {
    return switch (character) {
      case "%" -> ".*";
      case "_" -> ".";
      case "(" -> "(?:";
      case "\\", ".", "^", "$" -> "\\" + character;
      default -> character;
    };
  }
}
