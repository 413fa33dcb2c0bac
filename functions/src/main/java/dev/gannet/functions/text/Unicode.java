package dev.gannet.functions.text;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.Utf8;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The functions that know Unicode's tables and escapes, or the syntax of names. */
final class Unicode {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:\\\\|u?(\\p{XDigit}{4})|\\+(\\p{XDigit}{6})|U(\\p{XDigit}{8}))?");
  private static final Pattern NAME =
      Pattern.compile(
          "\\s*+(?:\"((?:[^\"]|\"\")++)\"|([A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+))\\s*+(\\.)?");

  private static final Pattern UPPER_CASE = Pattern.compile("[A-Z]++");

  private Unicode() {}

  static String normalize(String text, String form) {
    return Normalizer.normalize(text, form(form));
  }

  static boolean isNormalized(String text, String form) {
    return Normalizer.isNormalized(text, form(form));
  }

  private static Normalizer.Form form(String name) {
    return Stream.of(Normalizer.Form.values())
        .filter(form -> form.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.INVALID_PARAMETER_VALUE, "invalid normalization form: %s", name));
  }

  static boolean isAssigned(String text) {
    return text.codePoints().allMatch(Character::isDefined);
  }

  static void fold(String text, ByteSink out) {
    // Simple case folding leaves the Turkish dotted and dotless i alone.
    text.codePoints()
        .forEach(
            c ->
                Utf8.put(
                    c == 0x130 || c == 0x131 ? c : Character.toLowerCase(Character.toUpperCase(c)),
                    out));
  }

  static String unescape(String text) {
    String result =
        ESCAPE
            .matcher(text)
            .replaceAll(
                escape -> {
                  Optional<String> digits =
                      IntStream.rangeClosed(1, 3)
                          .mapToObj(escape::group)
                          .filter(Objects::nonNull)
                          .findFirst();
                  if (digits.isEmpty() && escape.group().length() == 1) {
                    throw SqlError.of(SqlState.SYNTAX_ERROR, "invalid Unicode escape");
                  }
                  int character = digits.map(HexFormat::fromHexDigits).orElse((int) '\\');
                  if (character == 0 || !Character.isValidCodePoint(character)) {
                    throw SqlError.of(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "invalid Unicode code point: %04X",
                        character);
                  }
                  return Matcher.quoteReplacement(Character.toString(character));
                });
    if (result.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair");
    }
    return result;
  }

  static ArrayValue parseName(String text, boolean strict) {
    List<Bytes> parts = new ArrayList<>();
    Matcher name = NAME.matcher(text);
    for (int at = 0; name.region(at, text.length()).lookingAt(); at = name.end()) {
      parts.add(
          Bytes.of(
              name.group(1) != null
                  ? name.group(1).replace("\"\"", "\"")
                  : UPPER_CASE
                      .matcher(name.group(2))
                      .replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT))));
      if (name.group(3) == null && (!strict || name.end() == text.length())) {
        return ArrayValue.of(parts);
      } else if (name.group(3) == null) {
        break;
      }
    }
    throw SqlError.of(
        SqlState.INVALID_PARAMETER_VALUE, "string is not a valid identifier: \"%s\"", text);
  }
}
