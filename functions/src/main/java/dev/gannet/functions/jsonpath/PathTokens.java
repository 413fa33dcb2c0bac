package dev.gannet.functions.jsonpath;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.codec.TextCodec;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The place in a path's text, and its tokens. */
final class PathTokens {
  private static final Pattern SPACE = Pattern.compile("\\s++|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern WORD =
      Pattern.compile("[^?%$.\\[\\]{}()|&!=<>@#,*:\\-+/\\\\\"\\s]++");
  private static final Pattern NUMBER =
      Pattern.compile(
          "0[xX][\\da-fA-F_]++|0[oO][0-7_]++|0[bB][01_]++|(?:(?:0|[1-9][\\d_]*+)(?:\\.[\\d_]*+)?|\\.\\d[\\d_]*+)(?:[eE][+-]?\\d++)?");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,6})\\}|([^xu]))");

  private final String text;
  private int at;

  PathTokens(String text) {
    this.text = text;
    skipSpace();
  }

  boolean atEnd() {
    return at == text.length();
  }

  boolean at(String symbol) {
    return text.startsWith(symbol, at);
  }

  boolean accept(String symbol) {
    boolean found = at(symbol);
    if (found) {
      moveTo(at + symbol.length());
    }
    return found;
  }

  void expect(String symbol) {
    require(accept(symbol));
  }

  /** Takes a keyword, in either case. */
  boolean keyword(String keyword) {
    Matcher word = see(WORD);
    return word != null && word.group().equalsIgnoreCase(keyword) && accept(word.group());
  }

  /** Takes a dollar sign and the name straight after it, which is empty for the root. */
  @Nullable String variable() {
    if (!at("$")) {
      return null;
    }
    at++;
    String name = at("\"") || see(WORD) != null ? name() : "";
    skipSpace();
    return name;
  }

  /** A word or a string. */
  String name() {
    if (at("\"")) {
      return string();
    }
    Matcher word = see(WORD);
    if (word == null) {
      throw syntaxError();
    }
    moveTo(word.end());
    return word.group();
  }

  @Nullable BigDecimal number() {
    Matcher number = see(NUMBER);
    if (number == null) {
      return null;
    }
    at = number.end();
    require(see(WORD) == null && !number.group().matches(".*(_\\P{XDigit}|[.xXoO]_).*|.*_"));
    skipSpace();
    return ((Numeric) TextCodec.of(SqlType.NUMERIC).parse(number.group())).decimal();
  }

  int integer() {
    boolean negative = !accept("+") && accept("-");
    BigDecimal number = number();
    if (number == null || number.scale() > 0 || number.toBigInteger().bitLength() >= Integer.SIZE) {
      throw syntaxError();
    }
    return negative ? -number.intValue() : number.intValue();
  }

  String string() {
    require(at("\""));
    StringBuilder value = new StringBuilder();
    for (at++; !at("\""); ) {
      Matcher escape = at("\\") ? see(ESCAPE) : null;
      require(!atEnd() && (escape != null || !at("\\")));
      value.append(escape == null ? text.substring(at, at + 1) : unescape(escape));
      at = escape == null ? at + 1 : escape.end();
    }
    moveTo(at + 1);
    if (value.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw SqlError.of(
              SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type jsonpath")
          .detail("Unicode low surrogate must follow a high surrogate.");
    }
    return value.toString();
  }

  private String unescape(Matcher escape) {
    if (escape.group(4) != null) {
      int known = "bfnrtv".indexOf(escape.group(4));
      return known < 0 ? escape.group(4) : "\b\f\n\r\t\013".substring(known, known + 1);
    }
    int character =
        HexFormat.fromHexDigits(
            escape.group(escape.group(1) != null ? 1 : escape.group(2) != null ? 2 : 3));
    if (character == 0) {
      throw SqlError.of(SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence");
    }
    require(Character.isValidCodePoint(character));
    return Character.toString(character);
  }

  private @Nullable Matcher see(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    return matcher.lookingAt() ? matcher : null;
  }

  private void moveTo(int place) {
    at = place;
    skipSpace();
  }

  private void skipSpace() {
    for (Matcher space = see(SPACE); space != null; space = see(SPACE)) {
      at = space.end();
    }
  }

  void require(boolean wellFormed) {
    if (!wellFormed) {
      throw syntaxError();
    }
  }

  SqlError syntaxError() {
    return atEnd()
        ? SqlError.of(SqlState.SYNTAX_ERROR, "syntax error at end of jsonpath input")
        : SqlError.of(
            SqlState.SYNTAX_ERROR,
            "syntax error at or near \"%s\" of jsonpath input",
            Character.toString(text.codePointAt(at)));
  }
}
