package dev.gannet.coordinator.parser;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/** The text being split into tokens, and the rules for what may lie between them. */
record Source(String text) {
  /** The character at an offset, or NUL past the end. */
  char at(int offset) {
    return offset < text.length() ? text.charAt(offset) : '\0';
  }

  boolean has(String expected, int offset) {
    return text.startsWith(expected, offset);
  }

  int length() {
    return text.length();
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isDigit(char c, int radix) {
    return c < 0x80 && Character.digit(c, radix) >= 0;
  }

  static boolean startsName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
  }

  static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  static boolean isNewline(char c) {
    return c == '\n' || c == '\r';
  }

  /** The end of the name characters that begin at an offset. */
  int endOfName(int offset) {
    int end = offset;
    while (startsName(at(end)) || isDigit(at(end)) || at(end) == '$') {
      end++;
    }
    return end;
  }

  int endOfLine(int offset) {
    int end = offset;
    while (end < length() && !isNewline(at(end))) {
      end++;
    }
    return end;
  }

  /** The first offset, from this one, that is in no space or comment. */
  int skipBlanks(int offset) {
    int next = offset;
    while (true) {
      if (isSpace(at(next))) {
        next++;
      } else if (has("--", next)) {
        next = endOfLine(next);
      } else if (has("/*", next)) {
        next = endOfComment(next);
      } else {
        return next;
      }
    }
  }

  private int endOfComment(int start) {
    int depth = 0;
    int next = start;
    while (next < length()) {
      if (has("/*", next)) {
        depth++;
        next += 2;
      } else if (has("*/", next)) {
        next += 2;
        if (--depth == 0) {
          return next;
        }
      } else {
        next++;
      }
    }
    throw error("unterminated /* comment", start, length());
  }

  /** A syntax error that quotes {@code [start, end)}. */
  SqlError error(String problem, int start, int end) {
    if (start >= length()) {
      return SqlError.of(SqlState.SYNTAX_ERROR, "%s at end of input", problem).at(length());
    }
    String near = text.substring(start, Math.min(end, length()));
    return SqlError.of(SqlState.SYNTAX_ERROR, "%s at or near \"%s\"", problem, near).at(start);
  }
}
