package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.datetime.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a date, timestamp or interval: its tokens, their numbers, and its errors. */
final class DateTimeInput {
  /** A token's outward form, which limits what it can mean. */
  enum Shape {
    /** Digits, with at most one point. */
    NUMBER,
    /** Digits and colons. */
    TIME,
    /** Parts joined by a dash, slash or points: a date, but also the name of a zone. */
    JOINED,
    /** A sign, then digits. */
    SIGNED,
    /** Letters, perhaps after a sign. */
    WORD
  }

  /** A piece of the input, in lower case. */
  record Token(Shape shape, String text) {}

  /** Hours, minutes, seconds and a fraction, as a {@link Shape#TIME} gives them. */
  record TimeParts(long hour, int minute, int second, long micros) {}

  private static final int MAX_TOKENS = 25;
  private static final int MAX_TOKEN_LENGTH = 256;

  private static final Pattern TIME_TOKEN = Pattern.compile("\\d++:[\\d:.]*+");
  private static final Pattern JOINED_TOKEN =
      Pattern.compile(
          "\\d++(?:-\\d++(?:-[\\d-]*+)?|/\\d++(?:/[\\d/]*+)?|\\.\\d++\\.[\\d.]*+"
              + "|-[a-z\\d-]*+|/[a-z\\d/]*+|\\.(?!\\d)[a-z\\d.]*+)");
  private static final Pattern NUMBER_TOKEN = Pattern.compile("\\d++(?:\\.\\d++)?|\\.\\d*+");
  private static final Pattern SIGNED_TOKEN = Pattern.compile("[+-]\\s*+\\d[\\d:.-]*+");
  private static final Pattern WORD_TOKEN = Pattern.compile("(?:[+-]\\s*+)?[a-z]++");
  private static final Pattern NAME_TOKEN = Pattern.compile("[a-z]++[\\d+/.-][\\w+/.:-]*+");
  private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Punct}&&[^+.-]]*+");
  private static final Pattern TIME_PARTS =
      Pattern.compile("(\\d++):(\\d*+)(?::(\\d*+))?(\\.\\d*+)?");

  private final String text;
  private final TypeKind kind;

  DateTimeInput(String text, TypeKind kind) {
    this.text = text;
    this.kind = kind;
  }

  List<Token> tokens() {
    String lowered = Ascii.normalize(text);
    List<Token> tokens = new ArrayList<>();
    Matcher matcher = SEPARATORS.matcher(lowered);
    int at = 0;
    while (matches(matcher, SEPARATORS, at) && matcher.end() < lowered.length()) {
      Shape shape = nextShape(matcher, lowered, matcher.end());
      at = matcher.end();
      if (tokens.size() == MAX_TOKENS || at - matcher.start() > MAX_TOKEN_LENGTH) {
        throw invalid();
      }
      String token = matcher.group();
      char first = token.charAt(0);
      tokens.add(
          new Token(
              shape, first == '+' || first == '-' ? first + token.substring(1).strip() : token));
    }
    return tokens;
  }

  /** Leaves the matcher on the token at a position. */
  private Shape nextShape(Matcher matcher, String lowered, int at) {
    if (matches(matcher, TIME_TOKEN, at)) {
      return Shape.TIME;
    } else if (matches(matcher, JOINED_TOKEN, at)) {
      return Shape.JOINED;
    } else if (matches(matcher, NUMBER_TOKEN, at)) {
      return Shape.NUMBER;
    } else if (matches(matcher, SIGNED_TOKEN, at)) {
      return Shape.SIGNED;
    } else if (!matches(matcher, WORD_TOKEN, at)) {
      throw invalid();
    }
    // A keyword may touch a number, as in "T10:00"; other letters start a name, as in "UTC+3".
    int end = matcher.end();
    boolean ends =
        DateTimeWords.isKeyword(matcher.group())
            && end < lowered.length()
            && "-/.".indexOf(lowered.charAt(end)) < 0;
    if (!ends && matches(matcher, NAME_TOKEN, at)) {
      return Shape.JOINED;
    }
    matches(matcher, WORD_TOKEN, at);
    return Shape.WORD;
  }

  private static boolean matches(Matcher matcher, Pattern pattern, int at) {
    return matcher.usePattern(pattern).region(at, matcher.regionEnd()).lookingAt();
  }

  /** Two fields are hours and minutes, unless there is a fraction or the caller says otherwise. */
  TimeParts time(String token, boolean minutesFirst) {
    Matcher parts = TIME_PARTS.matcher(token);
    if (!parts.matches()) {
      throw invalid();
    }
    long micros = parts.group(4) == null ? 0 : micros(parts.group(4));
    boolean noHour = parts.group(3) == null && (minutesFirst || parts.group(4) != null);
    int minute = toInt(parts.group(noHour ? 1 : 2));
    int second = toInt(noHour ? parts.group(2) : Objects.requireNonNullElse(parts.group(3), ""));
    if (minute > 59 || second > 60) {
      throw overflow();
    }
    return new TimeParts(noHour ? 0 : toLong(parts.group(1)), minute, second, micros);
  }

  /** The value of a point and the digits after it. */
  static double fraction(String pointAndDigits) {
    return Double.parseDouble("0" + pointAndDigits);
  }

  static long micros(String pointAndDigits) {
    return (long) Math.rint(fraction(pointAndDigits) * Timestamps.MICROS_PER_SECOND);
  }

  /** The value of digits, which may follow a sign. No digits are zero. */
  long toLong(String digits) {
    try {
      return digits.isEmpty() ? 0 : Long.parseLong(digits);
    } catch (NumberFormatException tooLarge) {
      throw overflow().causedBy(tooLarge);
    }
  }

  int toInt(String digits) {
    long value = toLong(digits);
    if (value != (int) value) {
      throw overflow();
    }
    return (int) value;
  }

  SqlError invalid() {
    return SqlError.of(
        SqlState.INVALID_DATETIME_FORMAT,
        "invalid input syntax for type %s: \"%s\"",
        kind == TypeKind.TIMESTAMPTZ || kind == TypeKind.TIMETZ
            ? kind.displayName()
            : kind.catalogName(),
        text);
  }

  SqlError overflow() {
    return kind == TypeKind.INTERVAL
        ? error(SqlState.INTERVAL_FIELD_OVERFLOW, "interval field value")
        : error(SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value");
  }

  SqlError outOfRange() {
    return error(
        SqlState.DATETIME_FIELD_OVERFLOW,
        kind == TypeKind.TIMESTAMPTZ ? "timestamp" : kind.catalogName());
  }

  SqlError zoneOutOfRange() {
    return error(SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement");
  }

  private SqlError error(SqlState state, String what) {
    return SqlError.of(state, "%s out of range: \"%s\"", what, text);
  }
}
