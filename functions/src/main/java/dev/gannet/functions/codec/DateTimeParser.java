package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.DateTimeInput.TimeParts;
import dev.gannet.functions.codec.DateTimeInput.Token;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Times;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.datetime.ZoneAbbreviations;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads any spelling of a date, time or timestamp under {@code DateStyle} MDY. Each token fills
 * some fields, chosen by its shape and by which are still empty; none may be filled twice. A type
 * without a zone checks one and then ignores it.
 */
final class DateTimeParser {
  private enum Field {
    YEAR,
    MONTH,
    DAY,
    TIME,
    ZONE,
    DAYLIGHT,
    ERA,
    MERIDIEM,
    WEEKDAY,
    SPECIAL
  }

  /** What the token before said of this one. */
  private enum Label {
    NONE,
    TIME,
    JULIAN
  }

  private static final Pattern NUMBER = Pattern.compile("(\\d++)(\\.\\d*+)?");
  private static final Pattern DATE_PART = Pattern.compile("[^a-z\\d]*+(\\d++|[a-z]++).?");
  private static final Pattern OFFSET = Pattern.compile("[+-](\\d++)(?::(\\d*+)(?::(\\d*+))?)?");
  private static final int MAX_OFFSET_HOURS = 15;

  private final DateTimeInput input;
  private final boolean timeOnly;
  private @Nullable Zone zone;
  private final EnumSet<Field> filled = EnumSet.noneOf(Field.class);
  private Label label = Label.NONE;
  private int year;
  private int month;
  private int day;
  private int dayOfYear;
  private long hour;
  private long microsOfHour;
  private long fraction;
  private boolean shortYear;
  private boolean namedMonth;
  private boolean julian;
  private boolean beforeChrist;
  private boolean afternoon;

  /** The date that "epoch" or an infinity stands for. */
  private long special;

  private DateTimeParser(String text, TypeKind kind) {
    input = new DateTimeInput(text, kind);
    timeOnly = kind == TypeKind.TIME || kind == TypeKind.TIMETZ;
  }

  static long date(String text) {
    DateTimeParser parser = new DateTimeParser(text, TypeKind.DATE);
    long date = parser.read();
    if (!parser.has(Field.SPECIAL) && !Dates.inRange(date)) {
      throw parser.input.outOfRange();
    }
    return date;
  }

  static long timestamp(String text) {
    return new DateTimeParser(text, TypeKind.TIMESTAMP).readTimestamp(null);
  }

  static long instant(String text, Zone sessionZone) {
    return new DateTimeParser(text, TypeKind.TIMESTAMPTZ).readTimestamp(sessionZone);
  }

  private long readTimestamp(@Nullable Zone sessionZone) {
    long date = read();
    if (has(Field.SPECIAL)) {
      return Timestamps.ofDate(date);
    }
    long time = timeOfDay();
    if (sessionZone != null && Timestamps.inRange(date - Long.signum(date), 0)) {
      time -= offsetOn(date, sessionZone) * Timestamps.MICROS_PER_SECOND;
    }
    if (!Timestamps.inRange(date, time)) {
      throw input.outOfRange();
    }
    return date * Interval.MICROS_PER_DAY + time;
  }

  static long time(String text, TypeKind kind, Zone sessionZone) {
    DateTimeParser parser = new DateTimeParser(text, kind);
    long date = parser.read();
    parser.require(parser.has(Field.TIME) && !parser.has(Field.SPECIAL));
    parser.requireInRange(parser.timeOfDay() <= Interval.MICROS_PER_DAY);
    // The offset of a named zone depends on the date.
    parser.require(parser.hasDate() || parser.zone == null || parser.zone.isFixed());
    if (kind == TypeKind.TIME) {
      return parser.timeOfDay();
    }
    long day = parser.hasDate() ? date : Timestamps.toDate(sessionZone.local(Timestamps.clock()));
    return Times.zoned(parser.timeOfDay(), parser.offsetOn(day, sessionZone));
  }

  private long timeOfDay() {
    return hour * Timestamps.MICROS_PER_HOUR + microsOfHour + fraction;
  }

  private int offsetOn(long date, Zone sessionZone) {
    int offset =
        (zone == null ? sessionZone : zone)
            .offsetOfLocal(date * Interval.MICROS_PER_DAY + timeOfDay());
    return offset + (has(Field.DAYLIGHT) ? 3600 : 0);
  }

  /** Before a time of day, a date counts only as the first of several tokens. */
  private void readTime(List<Token> tokens) {
    boolean dated =
        tokens.size() >= 2
            && (tokens.getLast().shape() == DateTimeInput.Shape.JOINED
                || tokens.get(1).shape() == DateTimeInput.Shape.TIME);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean numeric =
          token.shape() == DateTimeInput.Shape.NUMBER
              || (token.shape() == DateTimeInput.Shape.JOINED
                  && Ascii.isDigit(token.text().charAt(0)));
      if (i == 0 && dated && token.shape() == DateTimeInput.Shape.JOINED) {
        dateParts(token.text());
      } else {
        label = numeric && label == Label.NONE ? Label.TIME : label;
        token(token);
      }
    }
  }

  private void token(Token token) {
    switch (token.shape()) {
      case JOINED -> joined(token.text());
      case TIME -> time(token.text());
      case SIGNED -> offset(token.text());
      case NUMBER -> number(token.text());
      case WORD -> word(token.text());
    }
  }

  private long read() {
    if (timeOnly) {
      readTime(input.tokens());
    } else {
      input.tokens().forEach(this::token);
    }
    require(label == Label.NONE);
    if (has(Field.SPECIAL)) {
      return special;
    }
    settleYear();
    long date = settleDate();
    if (has(Field.MERIDIEM)) {
      requireInRange(hour <= 12);
      hour = hour % 12 + (afternoon ? 12 : 0);
    }
    require((timeOnly || hasDate()) && (!has(Field.DAYLIGHT) || (zone != null && zone.isFixed())));
    return date;
  }

  private void joined(String text) {
    if (label == Label.NONE && !timeOnly && !(has(Field.MONTH) && has(Field.DAY))) {
      dateParts(text);
    } else if (label != Label.NONE || Ascii.isDigit(text.charAt(0))) {
      // A number that runs into a negative offset, as in 040506-08.
      int dash = text.indexOf('-');
      require(dash > 0);
      offset(text.substring(dash));
      if (label == Label.JULIAN) {
        julianDay(text.substring(0, dash));
      } else {
        runTogether(text.substring(0, dash));
      }
      label = Label.NONE;
    } else {
      fillZone(Zone.named(text));
    }
  }

  /** A whole date in one token. A month's name counts first, since it settles the order. */
  private void dateParts(String text) {
    List<String> numbers = new ArrayList<>();
    boolean named = false;
    Matcher part = DATE_PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      require(part.region(at, text.length()).lookingAt());
      if (Ascii.isDigit(part.group(1).charAt(0))) {
        numbers.add(part.group(1));
      } else {
        month = DateTimeWords.month(part.group(1));
        require(month > 0);
        fill(Field.MONTH);
        named = true;
      }
    }
    for (String number : numbers) {
      dateField(number, named);
    }
    require(hasDate() && filled.size() == (has(Field.ZONE) ? 4 : 3));
  }

  private void time(String text) {
    require(label != Label.JULIAN);
    label = Label.NONE;
    TimeParts parts = input.time(text, false);
    requireInRange(parts.hour() <= 24);
    requireInRange(
        Timestamps.micros(parts.hour(), parts.minute(), parts.second()) + parts.micros()
            <= Interval.MICROS_PER_DAY);
    fillTime(parts.hour(), parts.minute(), parts.second());
    fraction = parts.micros();
  }

  private void offset(String text) {
    Matcher parts = OFFSET.matcher(text);
    require(parts.lookingAt());
    double hours = Double.parseDouble(parts.group(1));
    double minutes = Double.parseDouble("0" + Objects.requireNonNullElse(parts.group(2), ""));
    double seconds = Double.parseDouble("0" + Objects.requireNonNullElse(parts.group(3), ""));
    if (parts.end(1) == text.length() && parts.group(1).length() > 2) {
      minutes = hours % 100;
      hours = Math.floor(hours / 100);
    }
    if (hours > MAX_OFFSET_HOURS || minutes > 59 || seconds > 59) {
      throw input.zoneOutOfRange();
    }
    require(parts.end() == text.length());
    int offset = (int) ((hours * 60 + minutes) * 60 + seconds);
    fillZone(Zone.fixed(text, text.charAt(0) == '-' ? -offset : offset));
  }

  private void number(String text) {
    Label said = label;
    label = Label.NONE;
    int point = text.indexOf('.');
    boolean dateBegun = has(Field.YEAR) || has(Field.MONTH) || has(Field.DAY);
    if (said == Label.JULIAN) {
      julianDay(text);
    } else if (said == Label.TIME) {
      runTogether(text);
    } else if (point >= 0 && !dateBegun) {
      dateParts(text);
    } else if (point > 2 || (text.length() >= 6 && !(dateBegun && has(Field.TIME)))) {
      runTogether(text);
    } else {
      dateField(text, namedMonth);
    }
  }

  private void julianDay(String text) {
    Matcher parts = numberParts(text);
    long fields = Dates.fields(Dates.MIN + input.toInt(parts.group(1)));
    fillDate(Dates.year(fields), Dates.month(fields), Dates.day(fields));
    julian = true;
    if (parts.group(2) != null) {
      fill(Field.TIME);
      fraction = (long) (DateTimeInput.fraction(parts.group(2)) * Interval.MICROS_PER_DAY);
    }
  }

  /** A date or time without separators: YYYYMMDD, YYMMDD, HHMMSS or HHMM. */
  private void runTogether(String text) {
    Matcher parts = numberParts(text);
    String digits = parts.group(1);
    int length = digits.length();
    if (parts.group(2) != null) {
      fraction = DateTimeInput.micros(parts.group(2));
    } else if (!timeOnly && !hasDate() && length >= 6) {
      shortYear = length == 6;
      fillDate(
          input.toInt(digits.substring(0, length - 4)),
          pair(digits, length - 4),
          pair(digits, length - 2));
      return;
    }
    require(length == 4 || length == 6);
    requireInRange(!timeOnly || (pair(digits, 2) < 60 && (length == 4 || pair(digits, 4) <= 60)));
    fillTime(pair(digits, 0), pair(digits, 2), length == 6 ? pair(digits, 4) : 0);
  }

  private static int pair(String digits, int at) {
    return Integer.parseInt(digits, at, at + 2, 10);
  }

  /** A number that stands for the next field of the date. Three digits or more make a year. */
  private void dateField(String text, boolean named) {
    Matcher parts = numberParts(text);
    int value = input.toInt(parts.group(1));
    boolean wide = text.length() >= 3;
    if (parts.group(2) != null) {
      fraction = DateTimeInput.micros(parts.group(2));
    }
    if (hasDate()) {
      runTogether(text);
    } else if (has(Field.MONTH)) {
      fieldAfterMonth(value, wide, named);
    } else if (has(Field.YEAR) && text.length() == 3 && value >= 1 && value <= 366) {
      fill(Field.MONTH);
      fill(Field.DAY);
      month = 1;
      day = 1;
      dayOfYear = value;
    } else if (wide && !has(Field.YEAR)) {
      fillYear(value, true);
    } else {
      fill(Field.MONTH);
      month = value;
    }
  }

  private void fieldAfterMonth(int value, boolean wide, boolean named) {
    if (has(Field.DAY) || (named && wide && !has(Field.YEAR))) {
      fillYear(value, wide);
      return;
    }
    fill(Field.DAY);
    day = value;
    if (named && wide && shortYear) {
      day = year;
      year = value;
      shortYear = false;
    }
  }

  private void word(String word) {
    switch (word) {
      case "at", "on" -> {}
      case "epoch" -> fillSpecial(Dates.UNIX_EPOCH);
      case "infinity", "+infinity" -> fillSpecial(Dates.INFINITY);
      case "-infinity" -> fillSpecial(Dates.MINUS_INFINITY);
      case "now", "today", "tomorrow", "yesterday" ->
          throw SqlError.unsupported("date/time value \"" + word + "\"");
      case "allballs" -> {
        fillTime(0, 0, 0);
        fillZone(Zone.UTC);
      }
      case "am", "pm" -> {
        fill(Field.MERIDIEM);
        afternoon = word.equals("pm");
      }
      case "ad", "bc" -> {
        fill(Field.ERA);
        beforeChrist = word.equals("bc");
      }
      case "dst" -> fill(Field.DAYLIGHT);
      case "t" -> {
        require((timeOnly || hasDate()) && label == Label.NONE);
        label = Label.TIME;
      }
      case "j", "jd", "julian" -> {
        require(label == Label.NONE);
        label = Label.JULIAN;
      }
      default -> name(word);
    }
  }

  private void name(String word) {
    int named = DateTimeWords.month(word);
    if (named > 0) {
      // In "5 Jan" the number was taken for the month before its name came.
      boolean wasDay =
          has(Field.MONTH) && !namedMonth && !has(Field.DAY) && month >= 1 && month <= 31;
      fill(wasDay ? Field.DAY : Field.MONTH);
      day = wasDay ? month : day;
      month = named;
      namedMonth = true;
    } else if (DateTimeWords.isWeekday(word)) {
      fill(Field.WEEKDAY);
    } else {
      Zone abbreviated = ZoneAbbreviations.find(word);
      fillZone(abbreviated != null ? abbreviated : Zone.find(word));
    }
  }

  private void settleYear() {
    if (!has(Field.YEAR) || julian) {
      return;
    }
    if (shortYear && !beforeChrist) {
      year += year < 70 ? 2000 : 1900;
    } else {
      requireInRange(year > 0);
      year = beforeChrist ? 1 - year : year;
    }
  }

  private long settleDate() {
    if ((has(Field.MONTH) && (month < 1 || month > 12))
        || (has(Field.DAY) && (day < 1 || day > 31))) {
      throw input.overflow().hint("Perhaps you need a different \"DateStyle\" setting.");
    }
    requireInRange(!hasDate() || Dates.exists(year, month, day));
    return Dates.of(year, month, day) + Math.max(dayOfYear - 1, 0);
  }

  private void fillSpecial(long date) {
    require(filled.isEmpty());
    filled.addAll(EnumSet.allOf(Field.class));
    special = date;
  }

  private void fillYear(int value, boolean wide) {
    fill(Field.YEAR);
    year = value;
    shortYear = !wide;
  }

  private void fillDate(int year, int month, int day) {
    fill(Field.YEAR);
    fill(Field.MONTH);
    fill(Field.DAY);
    this.year = year;
    this.month = month;
    this.day = day;
  }

  private void fillTime(long hour, int minute, int second) {
    fill(Field.TIME);
    this.hour = hour;
    microsOfHour = Timestamps.micros(0, minute, second);
  }

  private void fillZone(@Nullable Zone named) {
    require(named != null);
    fill(Field.ZONE);
    zone = named;
  }

  private void fill(Field field) {
    require(filled.add(field));
  }

  private boolean has(Field field) {
    return filled.contains(field);
  }

  private boolean hasDate() {
    return has(Field.YEAR) && has(Field.MONTH) && has(Field.DAY);
  }

  private Matcher numberParts(String text) {
    Matcher parts = NUMBER.matcher(text);
    require(parts.matches());
    return parts;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw input.invalid();
    }
  }

  private void requireInRange(boolean inRange) {
    if (!inRange) {
      throw input.overflow();
    }
  }
}
