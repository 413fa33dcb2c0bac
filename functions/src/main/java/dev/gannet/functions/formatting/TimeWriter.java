package dev.gannet.functions.formatting;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Interval;
import dev.gannet.functions.datetime.DateUnit;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Fields;
import dev.gannet.functions.datetime.Intervals;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code to_char} of a timestamp or an interval.
 *
 * @param span whether the fields are those of an interval, which has no place in the calendar
 * @param year astronomical
 * @param zone the letters of the zone, if there is one
 */
record TimeWriter(
    boolean span, int year, int month, int day, long micros, int offset, Supplier<String> zone) {
  static @Nullable String ofTimestamp(long timestamp, TimeTemplate template) {
    return Timestamps.isFinite(timestamp) ? at(timestamp, 0, () -> "").write(template) : null;
  }

  static @Nullable String ofInstant(long instant, TimeTemplate template, Zone zone) {
    return Timestamps.isFinite(instant)
        ? at(zone.local(instant), zone.offsetAt(instant), () -> zone.abbreviation(instant))
            .write(template)
        : null;
  }

  static @Nullable String ofInterval(Interval value, TimeTemplate template) {
    return Intervals.isFinite(value)
        ? new TimeWriter(
                true,
                value.months() / 12,
                value.months() % 12,
                value.days(),
                value.micros(),
                0,
                () -> "")
            .write(template)
        : null;
  }

  private static TimeWriter at(long local, int offset, Supplier<String> zone) {
    long fields = Dates.fields(Timestamps.toDate(local));
    return new TimeWriter(
        false,
        Dates.year(fields),
        Dates.month(fields),
        Dates.day(fields),
        Interval.microsOfDay(local),
        offset,
        zone);
  }

  private @Nullable String write(TimeTemplate template) {
    StringBuilder text = new StringBuilder();
    for (Template.Item item : template.items()) {
      String digits = digits(item);
      text.append(
          digits == null
              ? words(item)
              : item.ordinal().isEmpty()
                  ? digits
                  : digits + Template.ordinal(digits, item.ordinal()));
    }
    return template.items().isEmpty() ? null : text.toString();
  }

  private @Nullable String digits(Template.Item item) {
    long hour = micros / Timestamps.MICROS_PER_HOUR;
    long fraction = micros % Timestamps.MICROS_PER_SECOND;
    String keyword = item.keyword();
    return switch (keyword) {
      case "HH", "HH12" -> number(hour % 12 == 0 ? 12 : hour % 12, 2, item);
      case "HH24" -> number(hour, 2, item);
      case "MI" -> number(micros / Timestamps.MICROS_PER_MINUTE % 60, 2, item);
      case "SS" -> number(micros / Timestamps.MICROS_PER_SECOND % 60, 2, item);
      case "SSSS", "SSSSS" -> Long.toString(micros / Timestamps.MICROS_PER_SECOND);
      case "MS", "US", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> {
        int places = keyword.equals("MS") ? 3 : keyword.equals("US") ? 6 : keyword.charAt(2) - '0';
        yield zeros(fraction / Decimals.powerOfTen(6 - places), places - (fraction < 0 ? 1 : 0));
      }
      case "MM" -> number(month, 2, item);
      case "DD" -> number(day, day < 0 ? 1 : 2, item);
      case "DDD" -> number(dayOfYear(), 3, item);
      case "IDDD" ->
          number((field(DateUnit.WEEK) - 1) * 7 + field(DateUnit.ISO_DAY_OF_WEEK), 3, item);
      case "D" -> Long.toString(field(DateUnit.DAY_OF_WEEK) + 1);
      case "ID" -> Long.toString(field(DateUnit.ISO_DAY_OF_WEEK));
      case "W" -> Integer.toString((day - 1) / 7 + 1);
      case "WW" -> number((dayOfYear() - 1) / 7 + 1, 2, item);
      case "IW" -> number(field(DateUnit.WEEK), 2, item);
      case "Q" -> month == 0 ? null : Integer.toString((month - 1) / 3 + 1);
      case "CC" -> number(span ? year / 100 : field(DateUnit.CENTURY), 2, item);
      case "J" -> Long.toString(field(DateUnit.JULIAN_DAY));
      case "Y,YYY" -> shownYear() / 1000 + "," + zeros(shownYear() % 1000, 3);
      case "YYYY", "YYY", "YY", "Y", "IYYY", "IYY", "IY", "I" -> {
        long whole = keyword.startsWith("I") ? Math.abs(field(DateUnit.ISO_YEAR)) : shownYear();
        yield number(
            keyword.length() == 4 ? whole : whole % Decimals.powerOfTen(keyword.length()),
            keyword.length(),
            item);
      }
      default -> null;
    };
  }

  private String words(Template.Item item) {
    String keyword = item.keyword();
    return switch (keyword) {
      case "" -> item.written();
      case "AM", "PM", "A.M.", "P.M." ->
          dotted(micros / Timestamps.MICROS_PER_HOUR % 24 >= 12 ? "PM" : "AM", item);
      case "AD", "BC", "A.D.", "B.C." -> dotted(field(DateUnit.YEAR) < 0 ? "BC" : "AD", item);
      case "MONTH", "MON" ->
          name(
              TimeTemplate.MONTHS.get((int) field(DateUnit.MONTH) - 1),
              keyword.equals("MON"),
              item);
      case "DAY", "DY" ->
          name(
              TimeTemplate.DAYS.get((int) field(DateUnit.ISO_DAY_OF_WEEK) - 1),
              keyword.equals("DY"),
              item);
      case "RM" ->
          month == 0 && year == 0
              ? ""
              : filled(
                  item.cased(
                      Template.roman(
                          month > 0 ? month : month < 0 ? 13 + month : year > 0 ? 12 : 1)),
                  4,
                  item);
      case "TZ", "TZH", "TZM", "OF" -> zone(item);
      default -> "";
    };
  }

  private String zone(Template.Item item) {
    requireCalendar();
    String sign = offset < 0 ? "-" : "+";
    String minutes = zeros(Math.abs(offset) / 60 % 60, 2);
    return switch (item.keyword()) {
      case "TZ" -> item.cased(zone.get());
      case "TZH" -> sign + zeros(Math.abs(offset) / 3600, 2);
      case "TZM" -> minutes;
      default ->
          sign
              + number(Math.abs(offset) / 3600, 2, item)
              + (offset % 3600 == 0 ? "" : ":" + minutes);
    };
  }

  private long shownYear() {
    return span || year > 0 ? year : 1L - year;
  }

  private long dayOfYear() {
    return span
        ? (year * 12L + month) * Intervals.DAYS_PER_MONTH + day
        : field(DateUnit.DAY_OF_YEAR);
  }

  private long field(DateUnit unit) {
    requireCalendar();
    return Fields.ofDate(Dates.of(year, month, day), unit);
  }

  private void requireCalendar() {
    if (span) {
      throw SqlError.of(
              SqlState.INVALID_DATETIME_FORMAT,
              "invalid format specification for an interval value")
          .hint("Intervals are not tied to specific calendar dates.");
    }
  }

  private static String dotted(String letters, Template.Item item) {
    return item.cased(
        item.keyword().length() == 2 ? letters : letters.charAt(0) + "." + letters.charAt(1) + ".");
  }

  private static String name(String name, boolean abbreviated, Template.Item item) {
    return abbreviated ? item.cased(name.substring(0, 3)) : filled(item.cased(name), 9, item);
  }

  private static String filled(String text, int width, Template.Item item) {
    return item.tight() ? text : text + " ".repeat(width - text.length());
  }

  private static String number(long value, int width, Template.Item item) {
    return zeros(value, item.tight() ? 0 : width);
  }

  private static String zeros(long value, int width) {
    String digits = Long.toString(Math.abs(value));
    return (value < 0 ? "-" : "") + "0".repeat(Math.max(width - digits.length(), 0)) + digits;
  }
}
