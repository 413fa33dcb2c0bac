package dev.gannet.functions.formatting;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.datetime.DateUnit;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Fields;
import dev.gannet.functions.datetime.Times;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The fields that a template took from a text, by their keywords, and the time that they make. */
final class TimeFields {
  private static final Set<String> ISO = Set.of("IYYY", "IW", "ID", "IDDD");
  private static final Set<String> GREGORIAN = Set.of("YYYY", "MM", "DD", "DDD", "D", "W", "WW");

  private final String text;
  private final Map<String, Long> values = new HashMap<>();
  private boolean twoDigitYear;

  TimeFields(String text) {
    this.text = text;
  }

  void set(String keyword, long value) {
    Long earlier =
        values.put(
            keyword.equals("HH") ? "HH12" : keyword.equals("SSSSS") ? "SSSS" : keyword, value);
    if (earlier != null && earlier != 0 && earlier != value) {
      throw SqlError.of(
          SqlState.INVALID_DATETIME_FORMAT,
          "conflicting values for \"%s\" field in formatting string",
          keyword);
    }
  }

  /** A short year is the one nearest to 2020, or near enough. */
  void setYear(String keyword, int digits, long year) {
    boolean partial = keyword.length() < 4 && digits < 4;
    twoDigitYear = keyword.length() <= 2;
    set(
        keyword.startsWith("I") ? "IYYY" : "YYYY",
        !partial ? year : year + (year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000));
  }

  private long get(String keyword) {
    return values.getOrDefault(keyword, 0L);
  }

  long date() {
    boolean iso = !Collections.disjoint(values.keySet(), ISO);
    if (iso && !Collections.disjoint(values.keySet(), GREGORIAN)) {
      throw SqlError.of(SqlState.INVALID_DATETIME_FORMAT, "invalid combination of date conventions")
          .hint("Do not mix Gregorian and ISO week date conventions in a formatting template.");
    }
    time();
    long year = year();
    if (get("J") != 0) {
      return Dates.MIN + get("J");
    } else if (iso && (get("IW") != 0 || get("IDDD") != 0)) {
      long fourth = Dates.of(year, 1, 4);
      long monday = fourth + 1 - Fields.ofDate(fourth, DateUnit.ISO_DAY_OF_WEEK);
      return monday
          + (get("IDDD") != 0
              ? get("IDDD") - 1
              : (get("IW") - 1) * 7 + Math.max(Math.max(get("ID"), get("weekday")) - 1, 0));
    }
    long dayOfYear = get("WW") != 0 ? (get("WW") - 1) * 7 + 1 : get("DDD");
    long month = get("MM") == 0 ? 1 : get("MM");
    long day = get("W") != 0 ? (get("W") - 1) * 7 + 1 : get("DD") == 0 ? 1 : get("DD");
    if (dayOfYear != 0 && (month == 1 || day == 1)) {
      require(dayOfYear > 0 && Dates.of(year, 1, 1) + dayOfYear <= Dates.of(year + 1, 1, 1));
      return Dates.of(year, 1, 1) + dayOfYear - 1;
    }
    require(Dates.exists(year, month, day));
    return Dates.of(year, (int) month, (int) day);
  }

  /** Astronomical, so that a text without a year is in 1 BC. */
  private long year() {
    long year = get("YYYY") + get("IYYY");
    long century = get("CC");
    if (century != 0 && (year == 0 || twoDigitYear)) {
      year =
          year == 0
              ? (century - 1) * 100 + 1
              : year % 100 == 0 ? century * 100 : (century - 1) * 100 + year % 100;
    }
    long signed = get("BC") == 1 ? -year : year;
    return signed < 0 ? signed + 1 : signed;
  }

  private long time() {
    long hour = get("HH12") + get("HH24");
    if (values.containsKey("HH12") || values.containsKey("PM")) {
      if (hour < 1 || hour > 12) {
        throw SqlError.of(
                SqlState.INVALID_DATETIME_FORMAT,
                "hour \"%d\" is invalid for the 12-hour clock",
                hour)
            .hint("Use the 24-hour clock, or give an hour between 1 and 12.");
      }
      hour = hour % 12 + 12 * get("PM");
    }
    long fraction = get("MS") * 1000 + get("US");
    long seconds = get("SSSS") != 0 ? get("SSSS") : (hour * 60 + get("MI")) * 60 + get("SS");
    require(
        LongStream.of(hour, get("MI"), get("SS"), seconds, fraction).allMatch(value -> value >= 0)
            && get("MI") < 60
            && get("SS") < 60
            && seconds < 86_400
            && fraction < Timestamps.MICROS_PER_SECOND);
    return seconds * Timestamps.MICROS_PER_SECOND + fraction;
  }

  long instant(Zone sessionZone) {
    if (get("TZH") < 0
        || get("TZH") * 3600 >= Times.OFFSET_LIMIT
        || get("TZM") < 0
        || get("TZM") > 59) {
      throw SqlError.of(
          SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE,
          "time zone displacement out of range: \"%s\"",
          text);
    }
    long offset =
        get("offset") + values.getOrDefault("sign", 1L) * (get("TZH") * 60 + get("TZM")) * 60;
    Zone zone =
        Stream.of("offset", "TZH", "TZM").anyMatch(values::containsKey)
            ? Zone.fixed("", (int) offset)
            : sessionZone;
    long instant = zone.instant(Timestamps.ofDate(Dates.checked(date())) + time());
    return values.containsKey("FF") ? Timestamps.fit(instant, (int) get("FF")) : instant;
  }

  private void require(boolean inRange) {
    if (!inRange) {
      throw SqlError.of(
          SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range: \"%s\"", text);
    }
  }
}
