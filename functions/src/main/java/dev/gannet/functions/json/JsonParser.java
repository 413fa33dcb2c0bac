package dev.gannet.functions.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.codec.Utf8;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Checks JSON text, and builds its tree if that is wanted. */
public final class JsonParser {
  /** How deep arrays and objects may nest. */
  public static final int MAX_DEPTH = 1000;

  private static final TextCodec NUMBERS = TextCodec.of(SqlType.NUMERIC);
  private static final int END = -1;

  private final byte[] data;
  private final int end;
  private final boolean builds;
  private int at;

  private JsonParser(byte[] data, int start, int length, boolean builds) {
    this.data = data;
    this.at = start;
    this.end = start + length;
    this.builds = builds;
  }

  static Json parse(byte[] data, int start, int length) {
    return new JsonParser(data, start, length, true).document();
  }

  /** Checks the syntax alone, so numbers may be of any size and escapes of any character. */
  public static void check(byte[] data, int start, int length) {
    new JsonParser(data, start, length, false).document();
  }

  static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw SqlError.of(SqlState.STATEMENT_TOO_COMPLEX, "JSON is nested too deeply")
          .detail("The limit is %d levels.", MAX_DEPTH);
    }
  }

  static SqlError invalid() {
    return SqlError.of(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json");
  }

  private Json document() {
    Json value = value(0);
    if (peek() != END) {
      throw expected("end of input");
    }
    return value;
  }

  private Json value(int depth) {
    checkDepth(depth);
    return switch (peek()) {
      case '{' -> members(depth);
      case '[' -> array(depth);
      case '"' -> new Json.Text(string());
      case 't' -> word("true", new Json.Bool(true));
      case 'f' -> word("false", new Json.Bool(false));
      case 'n' -> word("null", new Json.Null());
      default -> number();
    };
  }

  private Json members(int depth) {
    Json.Members object = new Json.Members();
    at++;
    if (!accept('}')) {
      do {
        if (peek() != '"') {
          throw expected("string");
        }
        String key = string();
        expect(':', "\":\"");
        object.members().put(key, value(depth + 1));
      } while (accept(','));
      expect('}', "\",\" or \"}\"");
    }
    return object;
  }

  private Json array(int depth) {
    List<Json> elements = new ArrayList<>();
    at++;
    if (!accept(']')) {
      do {
        Json element = value(depth + 1);
        if (builds) {
          elements.add(element);
        }
      } while (accept(','));
      expect(']', "\",\" or \"]\"");
    }
    return new Json.Array(elements);
  }

  private String string() {
    int start = at++;
    boolean escaped = false;
    for (int next = take(); next != '"'; next = take()) {
      if (next < ' ') {
        throw invalid().detail("Character with value 0x%02x must be escaped.", next);
      } else if (next == '\\') {
        escaped = true;
        escape();
      }
    }
    return !builds
        ? ""
        : escaped
            ? JsonStrings.unquote(data, start, at)
            : new String(data, start + 1, at - start - 2, UTF_8);
  }

  private void escape() {
    int letter = take();
    if (letter != 'u' && !JsonStrings.isEscapeLetter(letter)) {
      throw invalid()
          .detail(
              "Escape sequence \"\\%s\" is invalid.",
              Character.toString(Utf8.codePointAt(data, at - 1)));
    }
    for (int i = 0; letter == 'u' && i < 4; i++) {
      if (!HexFormat.isHexDigit(take())) {
        throw invalid().detail("\"\\u\" must be followed by four hexadecimal digits.");
      }
    }
  }

  private Json word(String word, Json value) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i == end || data[at + i] != word.charAt(i)) {
        throw expected("JSON value");
      }
    }
    at += word.length();
    return value;
  }

  private Json number() {
    int start = at;
    skip("-");
    boolean valid = skip("0") || digits();
    boolean whole = at == end || (data[at] != '.' && data[at] != 'e' && data[at] != 'E');
    valid &= !skip(".") || digits();
    if (skip("eE")) {
      skip("+-");
      valid &= digits();
    }
    if (!valid) {
      at = start;
      throw expected("JSON value");
    } else if (!builds) {
      return new Json.Null();
    }
    String text = new String(data, start, at - start, UTF_8);
    return new Json.Decimal(
        whole && text.length() <= Decimals.MAX_LONG_DIGITS
            ? BigDecimal.valueOf(Long.parseLong(text))
            : ((Numeric) NUMBERS.parse(text)).decimal());
  }

  private boolean digits() {
    int start = at;
    while (at < end && data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    return at > start;
  }

  private boolean skip(String anyOf) {
    boolean found = at < end && anyOf.indexOf(data[at]) >= 0;
    at += found ? 1 : 0;
    return found;
  }

  private int take() {
    if (at == end) {
      throw expected("more");
    }
    return data[at++] & 0xff;
  }

  private int peek() {
    at = JsonText.skipSpace(data, at, end);
    return at < end ? data[at] & 0xff : END;
  }

  private boolean accept(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char expected, String spelling) {
    if (!accept(expected)) {
      throw expected(spelling);
    }
  }

  private SqlError expected(String what) {
    if (at == end) {
      return invalid().detail("The input string ended unexpectedly.");
    }
    return invalid()
        .detail(
            "Expected %s, but found \"%s\".", what, Character.toString(Utf8.codePointAt(data, at)));
  }
}
