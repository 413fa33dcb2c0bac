package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;

/**
 * The fields of finite values as scaled integers, and truncation to a field. Callers have checked
 * that the type has the field.
 */
public final class Fields {
  private static final long SECONDS_PER_DAY = 86_400;

  private Fields() {}

  /** The digits after the point in what {@link #ofTimestamp} and {@link #ofInterval} give. */
  static int scale(DateUnit unit) {
    return switch (unit) {
      case SECOND, EPOCH -> Timestamps.MAX_PRECISION;
      case MILLISECOND -> 3;
      default -> 0;
    };
  }

  public static long ofDate(long date, DateUnit unit) {
    return switch (unit) {
      case YEAR -> withoutYearZero(year(date));
      case MONTH -> Dates.month(Dates.fields(date));
      case DAY -> Dates.day(Dates.fields(date));
      default -> derivedOfDate(date, unit);
    };
  }

  /** Kept apart so that {@link #ofDate} is small enough to be inlined into a loop. */
  private static long derivedOfDate(long date, DateUnit unit) {
    return switch (unit) {
      case WEEK -> (derivedOfDate(thursday(date), DateUnit.DAY_OF_YEAR) + 6) / 7;
      case QUARTER -> (Dates.month(Dates.fields(date)) + 2) / 3;
      case DECADE -> Math.floorDiv(year(date), 10);
      case CENTURY, MILLENNIUM -> withoutYearZero(Math.ceilDiv(year(date), unit.years()));
      case DAY_OF_WEEK -> Dates.isoWeekday(date) % 7;
      case ISO_DAY_OF_WEEK -> Dates.isoWeekday(date);
      case DAY_OF_YEAR -> date - Dates.of(year(date), 1, 1) + 1;
      case ISO_YEAR -> withoutYearZero(year(thursday(date)));
      case JULIAN_DAY -> date - Dates.MIN;
      case EPOCH -> (date - Dates.UNIX_EPOCH) * SECONDS_PER_DAY;
      default -> throw SqlError.internal("a date has no %s", unit);
    };
  }

  private static int year(long date) {
    return Dates.year(Dates.fields(date));
  }

  /** An ISO week belongs to the year of its Thursday. */
  private static long thursday(long date) {
    return date + 4 - Dates.isoWeekday(date);
  }

  private static int withoutYearZero(int astronomical) {
    return astronomical > 0 ? astronomical : astronomical - 1;
  }

  /** Any field but the Julian day. The epoch wraps in the last years of the range. */
  static long ofTimestamp(long timestamp, DateUnit unit) {
    if (unit == DateUnit.EPOCH) {
      return timestamp - Timestamps.UNIX_EPOCH;
    }
    return unit.isWithinDay()
        ? ofTime(Interval.microsOfDay(timestamp), unit)
        : ofDate(Timestamps.toDate(timestamp), unit);
  }

  static long ofTime(long micros, DateUnit unit) {
    return switch (unit) {
      case HOUR -> micros / Timestamps.MICROS_PER_HOUR;
      case MINUTE -> micros / Timestamps.MICROS_PER_MINUTE % 60;
      default -> micros % Timestamps.MICROS_PER_MINUTE;
    };
  }

  /** Any span. */
  static long ofInterval(Interval value, DateUnit unit) {
    int months = value.months();
    return switch (unit) {
      case DAY -> value.days();
      case WEEK -> value.days() / 7;
      case MONTH -> months % 12;
      case QUARTER -> months % 12 / 3 + (months < 0 ? -1 : 1);
      case YEAR, DECADE, CENTURY, MILLENNIUM -> months / 12 / unit.years();
      default -> ofTime(value.micros(), unit);
    };
  }

  /** The seconds in an interval's months and days, where a year has 365.25 days. */
  static long calendarSeconds(Interval value) {
    long days = (long) Intervals.DAYS_PER_MONTH * (value.months() % 12) + value.days();
    return (1461L * (value.months() / 12) + 4 * days) * (SECONDS_PER_DAY / 4);
  }

  /** The start of the span that a timestamp is in. */
  static long truncate(long timestamp, DateUnit unit) {
    if (!Timestamps.isFinite(timestamp)) {
      return timestamp;
    } else if (unit.isWithinDay() || unit == DateUnit.DAY) {
      return timestamp - Math.floorMod(timestamp, unit.micros());
    }
    long date = Timestamps.toDate(timestamp);
    long fields = Dates.fields(date);
    int year = Dates.year(fields);
    int month = Dates.month(fields);
    long first =
        switch (unit) {
          case WEEK -> date + 1 - Dates.isoWeekday(date);
          case MONTH -> Dates.of(year, month, 1);
          case QUARTER -> Dates.of(year, month - (month - 1) % 3, 1);
          case DECADE -> Dates.of(year - Math.floorMod(year, 10), 1, 1);
          default -> Dates.of(year - Math.floorMod(year - 1, unit.years()), 1, 1);
        };
    return Timestamps.of(first, 0);
  }
}
