package dev.gannet.coordinator.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.coordinator.parser.Token.Kind;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/** Reads the tokens that have quotes: every form of string, and quoted names. */
final class QuotedText {
  private static final String UESCAPE = "uescape";

  private final Source source;

  QuotedText(Source source) {
    this.source = source;
  }

  /** A string whose token begins at {@code start}, with its opening quote at {@code quote}. */
  Token string(int start, int quote) {
    StringBuilder value = new StringBuilder();
    int open = quote;
    while (true) {
      int end = readQuoted(open, value);
      if (end < 0) {
        throw unterminated("quoted string", start);
      }
      open = continuation(end);
      if (open < 0) {
        return new Token(Kind.STRING, value.toString(), start, end);
      }
    }
  }

  Token name(int start, int quote) {
    StringBuilder value = new StringBuilder();
    int end = readQuoted(quote, value);
    if (end < 0) {
      throw unterminated("quoted identifier", start);
    } else if (value.isEmpty()) {
      throw source.error("zero-length delimited identifier", start, end);
    }
    return new Token(Kind.QUOTED_NAME, value.toString(), start, end);
  }

  /** Reads up to the first quote that is not doubled, and gives the offset after it, or -1. */
  private int readQuoted(int open, StringBuilder value) {
    char quote = source.at(open);
    int from = open + 1;
    while (true) {
      int close = source.text().indexOf(quote, from);
      if (close < 0) {
        return -1;
      }
      value.append(source.text(), from, close);
      if (source.at(close + 1) != quote) {
        return close + 1;
      }
      value.append(quote);
      from = close + 2;
    }
  }

  /** Strings that are apart by a line break are one. Gives the next opening quote, or -1. */
  private int continuation(int end) {
    boolean newline = false;
    int next = end;
    while (Source.isSpace(source.at(next)) || source.has("--", next)) {
      newline |= Source.isNewline(source.at(next));
      next = source.at(next) == '-' ? source.endOfLine(next) : next + 1;
    }
    return newline && source.at(next) == '\'' ? next : -1;
  }

  /** A dollar-quoted string, or a stray dollar sign. */
  Token dollars(int start) {
    int tagEnd = start + 1;
    while (Source.startsName(source.at(tagEnd)) || Source.isDigit(source.at(tagEnd))) {
      tagEnd++;
    }
    if (source.at(tagEnd) != '$') {
      return new Token(Kind.PUNCTUATION, "$", start, start + 1);
    }
    String delimiter = source.text().substring(start, tagEnd + 1);
    int close = source.text().indexOf(delimiter, tagEnd + 1);
    if (close < 0) {
      throw unterminated("dollar-quoted string", start);
    }
    String value = source.text().substring(tagEnd + 1, close);
    return new Token(Kind.STRING, value, start, close + delimiter.length());
  }

  /** An {@code E'...'} string. Its escapes give bytes, which must add up to UTF-8. */
  Token escapedString(int start) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int next = start + 2;
    while (next < source.length()) {
      if (source.at(next) == '\\' && next + 1 < source.length()) {
        next = escape(next, bytes);
      } else if (source.has("''", next)) {
        next = copy(next + 1, bytes);
      } else if (source.at(next) != '\'') {
        next = copy(next, bytes);
      } else {
        int open = continuation(next + 1);
        if (open < 0) {
          return new Token(Kind.STRING, decode(bytes.toByteArray()), start, next + 1);
        }
        next = open + 1;
      }
    }
    throw unterminated("quoted string", start);
  }

  private int copy(int offset, ByteArrayOutputStream bytes) {
    int codePoint = source.text().codePointAt(offset);
    write(codePoint, bytes);
    return offset + Character.charCount(codePoint);
  }

  private static void write(int codePoint, ByteArrayOutputStream bytes) {
    if (codePoint < 0x80) {
      bytes.write(codePoint);
    } else {
      bytes.writeBytes(Character.toString(codePoint).getBytes(UTF_8));
    }
  }

  private int escape(int backslash, ByteArrayOutputStream bytes) {
    char kind = source.at(backslash + 1);
    int control = "bfnrtv".indexOf(kind);
    if (control >= 0) {
      bytes.write("\b\f\n\r\t\013".charAt(control));
      return backslash + 2;
    } else if (Source.isDigit(kind, 8)) {
      return byteEscape(backslash + 1, 8, 3, bytes);
    } else if (kind == 'x' && Source.isDigit(source.at(backslash + 2), 16)) {
      return byteEscape(backslash + 2, 16, 2, bytes);
    } else if (kind == 'u' || kind == 'U') {
      return unicodeEscape(backslash, bytes);
    }
    return copy(backslash + 1, bytes);
  }

  private int byteEscape(int first, int radix, int maxDigits, ByteArrayOutputStream bytes) {
    int end = first;
    while (end < first + maxDigits && Source.isDigit(source.at(end), radix)) {
      end++;
    }
    bytes.write(Integer.parseInt(source.text(), first, end, radix));
    return end;
  }

  private int unicodeEscape(int backslash, ByteArrayOutputStream bytes) {
    int codePoint = escapedCodePoint(backslash);
    int end = endOfUnicodeEscape(backslash);
    if (isHighSurrogate(codePoint)) {
      boolean followed = source.has("\\u", end) || source.has("\\U", end);
      int low = followed ? escapedCodePoint(end) : 0;
      int lowEnd = followed ? endOfUnicodeEscape(end) : end + 1;
      if (!isLowSurrogate(low)) {
        throw source.error("invalid Unicode surrogate pair", end, lowEnd);
      }
      codePoint = Character.toCodePoint((char) codePoint, (char) low);
      end = lowEnd;
    } else if (isLowSurrogate(codePoint)) {
      throw source.error("invalid Unicode surrogate pair", backslash, end);
    } else if (!isStorable(codePoint)) {
      throw source.error("invalid Unicode escape value", backslash, end);
    }
    write(codePoint, bytes);
    return end;
  }

  private int endOfUnicodeEscape(int backslash) {
    return backslash + (source.at(backslash + 1) == 'u' ? 6 : 10);
  }

  private int escapedCodePoint(int backslash) {
    int end = endOfUnicodeEscape(backslash);
    if (!isHex(source.text(), backslash + 2, end)) {
      throw SqlError.of(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid Unicode escape")
          .hint("Unicode escapes must be \\uXXXX or \\UXXXXXXXX.")
          .at(backslash);
    }
    return HexFormat.fromHexDigits(source.text(), backslash + 2, end);
  }

  private static String decode(byte[] bytes) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    CharBuffer output = CharBuffer.allocate(bytes.length);
    CoderResult result = UTF_8.newDecoder().decode(input, output, true);
    String value = output.flip().toString();
    if (value.indexOf('\0') >= 0 || result.isError()) {
      int bad = value.indexOf('\0') >= 0 ? 0 : bytes[input.position()] & 0xff;
      throw SqlError.of(
          SqlState.CHARACTER_NOT_IN_REPERTOIRE,
          "invalid byte sequence for encoding \"UTF8\": 0x%02x",
          bad);
    }
    return value;
  }

  /** Finishes a {@code U&} string or name, with its UESCAPE clause if it has one. */
  Token withUnicodeEscapes(Token raw) {
    char escape = '\\';
    int end = raw.end();
    int clause = source.skipBlanks(end);
    if (source.endOfName(clause) == clause + UESCAPE.length()
        && source.text().regionMatches(true, clause, UESCAPE, 0, UESCAPE.length())) {
      Token character = escapeCharacter(source.skipBlanks(clause + UESCAPE.length()));
      escape = character.text().charAt(0);
      end = character.end();
    }
    return new Token(raw.kind(), unescape(raw, escape), raw.start(), end);
  }

  private Token escapeCharacter(int quote) {
    if (source.at(quote) != '\'') {
      throw source.error(
          "UESCAPE must be followed by a simple string literal",
          quote,
          Math.max(quote + 1, source.endOfName(quote)));
    }
    Token token = string(quote, quote);
    char c = token.text().length() == 1 ? token.text().charAt(0) : ' ';
    if (c >= 0x80 || Source.isDigit(c, 16) || Source.isSpace(c) || "+'\"".indexOf(c) >= 0) {
      throw source.error("invalid Unicode escape character", quote, token.end());
    }
    return token;
  }

  private static String unescape(Token raw, char escape) {
    String text = raw.text();
    int origin = raw.start() + "U&'".length();
    StringBuilder value = new StringBuilder();
    boolean awaitsLow = false;
    int next = 0;
    while (next < text.length()) {
      int at = next;
      int codePoint = text.charAt(next++);
      boolean escaped = codePoint == escape;
      if (escaped && next < text.length() && text.charAt(next) == escape) {
        next++;
      } else if (escaped) {
        int first = text.startsWith("+", next) ? next + 1 : next;
        next = first + (first > next ? 6 : 4);
        codePoint = codePoint(text, first, next, origin + at);
      }
      if (awaitsLow != (escaped && isLowSurrogate(codePoint))) {
        throw escapeError("invalid Unicode surrogate pair", origin + at);
      }
      awaitsLow = escaped && isHighSurrogate(codePoint);
      value.appendCodePoint(codePoint);
    }
    if (awaitsLow) {
      throw escapeError("invalid Unicode surrogate pair", origin + next);
    }
    return value.toString();
  }

  private static int codePoint(String text, int first, int end, int position) {
    if (!isHex(text, first, end)) {
      throw escapeError("invalid Unicode escape", position)
          .hint("Unicode escapes must be \\XXXX or \\+XXXXXX.");
    }
    int codePoint = HexFormat.fromHexDigits(text, first, end);
    if (!isStorable(codePoint)) {
      throw escapeError("invalid Unicode escape value", position);
    }
    return codePoint;
  }

  private static boolean isHex(String text, int first, int end) {
    return end <= text.length()
        && text.substring(first, end).chars().allMatch(HexFormat::isHexDigit);
  }

  private static boolean isStorable(int codePoint) {
    return codePoint > 0 && codePoint <= Character.MAX_CODE_POINT;
  }

  private static boolean isHighSurrogate(int codePoint) {
    return codePoint >= Character.MIN_HIGH_SURROGATE && codePoint <= Character.MAX_HIGH_SURROGATE;
  }

  private static boolean isLowSurrogate(int codePoint) {
    return codePoint >= Character.MIN_LOW_SURROGATE && codePoint <= Character.MAX_LOW_SURROGATE;
  }

  private static SqlError escapeError(String problem, int position) {
    return SqlError.of(SqlState.SYNTAX_ERROR, "%s", problem).at(position);
  }

  private SqlError unterminated(String what, int start) {
    return source.error("unterminated " + what, start, source.length());
  }
}
