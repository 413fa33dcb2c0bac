package dev.gannet.coordinator.parser;

import java.util.Locale;
import java.util.Set;

/**
 * One token, at {@code [start, end)} of the text.
 *
 * @param text its value: without quotes and escapes, a word in lower case, a number in decimal
 */
record Token(Kind kind, String text, int start, int end) {
  enum Kind {
    /** A keyword or an unquoted name. */
    WORD,
    QUOTED_NAME,
    STRING,
    BIT_STRING,
    NUMBER,
    PARAMETER,
    OPERATOR,
    PUNCTUATION,
    END
  }

  /** Whether it is this keyword, operator or punctuation. */
  boolean is(String spelling) {
    return isSyntax() && text.equals(spelling);
  }

  boolean isAny(Set<String> spellings) {
    return isSyntax() && spellings.contains(text);
  }

  /** Whether it is a name of any class, reserved words included. */
  boolean isLabel() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Whether it can name a column, table or alias. */
  boolean isName() {
    return isLabel() && !isAny(Keywords.RESERVED) && !isAny(Keywords.ONLY_TYPE_OR_FUNCTION);
  }

  boolean isTypeOrFunctionName() {
    return isLabel() && !isAny(Keywords.RESERVED) && !isAny(Keywords.NOT_TYPE_OR_FUNCTION);
  }

  /** The keyword as messages spell it. */
  String upperCase() {
    return text.toUpperCase(Locale.ROOT);
  }

  private boolean isSyntax() {
    return kind == Kind.WORD || kind == Kind.OPERATOR || kind == Kind.PUNCTUATION;
  }
}
