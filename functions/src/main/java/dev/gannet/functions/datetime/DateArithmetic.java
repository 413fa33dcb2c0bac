package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Interval;
import java.util.Locale;

/**
 * Arithmetic on dates and timestamps. An interval's months go first, then its days, then its time.
 */
public final class DateArithmetic {
  private DateArithmetic() {}

  static long datePlusDays(long date, long days) {
    return Dates.isFinite(date) ? Dates.checked(date + days) : date;
  }

  static long dateMinusDays(long date, long days) {
    return datePlusDays(date, -days);
  }

  static int dateMinusDate(long left, long right) {
    if (!Dates.isFinite(left) || !Dates.isFinite(right)) {
      throw SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite dates");
    }
    return (int) (left - right);
  }

  static long datePlusInterval(long date, Interval span) {
    return timestampPlusInterval(Timestamps.ofDate(date), span);
  }

  static long dateMinusInterval(long date, Interval span) {
    return timestampMinusInterval(Timestamps.ofDate(date), span);
  }

  public static long timestampPlusInterval(long timestamp, Interval span) {
    if (!Timestamps.isFinite(timestamp) || !Intervals.isFinite(span)) {
      int sign = infinitySign(timestamp) + Intervals.infinitySign(span);
      if (sign == 0) {
        throw Timestamps.outOfRange();
      }
      return sign > 0 ? Timestamps.INFINITY : Timestamps.MINUS_INFINITY;
    }
    long date = Timestamps.toDate(timestamp);
    if (span.months() != 0) {
      date = withinRange(Dates.plusMonths(date, span.months()));
    }
    return Timestamps.of(
        withinRange(date + span.days()) + Math.floorDiv(span.micros(), Interval.MICROS_PER_DAY),
        Interval.microsOfDay(timestamp) + Interval.microsOfDay(span.micros()));
  }

  /** Each step must stay in range, even if the next would come back. */
  private static long withinRange(long date) {
    if (!Timestamps.inRange(date, 0)) {
      throw Timestamps.outOfRange();
    }
    return date;
  }

  static long timestampMinusInterval(long timestamp, Interval span) {
    return timestampPlusInterval(timestamp, Intervals.negate(span));
  }

  static Interval timestampMinusTimestamp(long left, long right) {
    if (!Timestamps.isFinite(left) || !Timestamps.isFinite(right)) {
      return Intervals.sumOfInfinities(infinitySign(left), -infinitySign(right));
    }
    return Intervals.justifyHours(new Interval(0, 0, Intervals.combineMicros(left, right, -1)));
  }

  private static int infinitySign(long timestamp) {
    return Timestamps.isFinite(timestamp) ? 0 : Long.signum(timestamp);
  }

  /** The difference field by field. Days are borrowed from the month of the earlier timestamp. */
  static Interval age(long left, long right) {
    if (!Timestamps.isFinite(left) || !Timestamps.isFinite(right)) {
      return timestampMinusTimestamp(left, right);
    } else if (left < right) {
      return Intervals.negate(age(Math.max(left, right), left));
    }
    long later = Dates.fields(Timestamps.toDate(left));
    long earlier = Dates.fields(Timestamps.toDate(right));
    long micros = Interval.microsOfDay(left) - Interval.microsOfDay(right);
    int days = Dates.day(later) - Dates.day(earlier) - (micros < 0 ? 1 : 0);
    int months =
        (Dates.year(later) - Dates.year(earlier)) * 12 + Dates.month(later) - Dates.month(earlier);
    if (days < 0) {
      days += Dates.lastDay(Dates.year(earlier), Dates.month(earlier));
      months--;
    }
    return new Interval(months, days, Interval.microsOfDay(micros));
  }

  /** A negative year is BC, and there is no year zero. */
  static long makeDate(int year, int month, int day) {
    long astronomical = year < 0 ? year + 1L : year;
    boolean exists = year != 0 && Dates.exists(astronomical, month, day);
    if (!exists || !Dates.inRange(Dates.of(astronomical, month, day))) {
      throw SqlError.of(
          SqlState.DATETIME_FIELD_OVERFLOW,
          "%s out of range: %d-%02d-%02d",
          exists ? "date" : "date field value",
          astronomical,
          month,
          day);
    }
    return Dates.of(astronomical, month, day);
  }

  static long makeTimestamp(int year, int month, int day, int hour, int minute, double second) {
    long date = makeDate(year, month, day);
    double micros = Math.rint(second * Timestamps.MICROS_PER_SECOND);
    boolean fieldsFit =
        hour >= 0
            && hour <= 24
            && minute >= 0
            && minute < 60
            && micros >= 0
            && micros <= Timestamps.MICROS_PER_MINUTE;
    long time = Timestamps.micros(hour, minute, 0) + (long) micros;
    if (!fieldsFit || time > Interval.MICROS_PER_DAY) {
      throw SqlError.of(
          SqlState.DATETIME_FIELD_OVERFLOW,
          "time field value out of range: %d:%02d:%s",
          hour,
          minute,
          second == (int) second ? String.format(Locale.ROOT, "%02d", (int) second) : second);
    }
    return Timestamps.of(date, time);
  }
}
