package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Interval;

/**
 * Times of day, as microseconds from midnight up to and including 24:00. A time with a zone is one
 * number that orders as PostgreSQL does: by the time in UTC, then from east to west.
 */
public final class Times {
  /** An offset is less than this many seconds either way. */
  public static final int OFFSET_LIMIT = 16 * 3600;

  private static final int OFFSET_BITS = 22;
  private static final int BIAS = 1 << (OFFSET_BITS - 1);

  private Times() {}

  public static long zoned(long time, int offset) {
    return (time - offset * Timestamps.MICROS_PER_SECOND) << OFFSET_BITS | (BIAS - offset);
  }

  /** The seconds east of UTC. */
  public static int offset(long zoned) {
    return BIAS - (int) (zoned & ((1 << OFFSET_BITS) - 1));
  }

  /** The time that a clock in its zone shows. */
  public static long local(long zoned) {
    return (zoned >> OFFSET_BITS) + offset(zoned) * Timestamps.MICROS_PER_SECOND;
  }

  public static long checked(long time) {
    if (time < 0 || time > Interval.MICROS_PER_DAY) {
      throw SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "time out of range");
    }
    return time;
  }

  /** Rounds a time with a zone to the precision that is its type's modifier. */
  public static long fitZoned(long zoned, int modifier) {
    return zoned(Timestamps.fit(local(zoned), modifier), offset(zoned));
  }

  /** The same moment in the zone with another offset. */
  static long moved(long zoned, int offset) {
    return zoned(
        Interval.microsOfDay((zoned >> OFFSET_BITS) + offset * Timestamps.MICROS_PER_SECOND),
        offset);
  }

  static long plus(long time, Interval span) {
    return Interval.microsOfDay(time + Interval.microsOfDay(finite(span, "add", "to")));
  }

  static long minus(long time, Interval span) {
    return Interval.microsOfDay(time - Interval.microsOfDay(finite(span, "subtract", "from")));
  }

  static long zonedPlus(long zoned, Interval span) {
    return zoned(plus(local(zoned), span), offset(zoned));
  }

  static long zonedMinus(long zoned, Interval span) {
    return zoned(minus(local(zoned), span), offset(zoned));
  }

  private static long finite(Interval span, String verb, String preposition) {
    if (!Intervals.isFinite(span)) {
      throw SqlError.of(
          SqlState.DATETIME_FIELD_OVERFLOW,
          "cannot %s infinite interval %s time",
          verb,
          preposition);
    }
    return span.micros();
  }

  static Interval difference(long left, long right) {
    return new Interval(0, 0, left - right);
  }

  static long onDate(long date, long time) {
    long midnight = Timestamps.ofDate(date);
    return Timestamps.isFinite(midnight) ? Timestamps.checked(midnight + time) : midnight;
  }

  static long zonedOnDate(long date, long zoned) {
    return onDate(date, zoned >> OFFSET_BITS);
  }

  static long make(int hour, int minute, double second) {
    return DateArithmetic.makeTimestamp(2000, 1, 1, hour, minute, second);
  }

  static Interval toInterval(long time) {
    return new Interval(0, 0, time);
  }

  static long ofInterval(Interval span) {
    if (!Intervals.isFinite(span)) {
      throw SqlError.of(
          SqlState.DATETIME_FIELD_OVERFLOW, "cannot convert infinite interval to time");
    }
    return Interval.microsOfDay(span.micros());
  }

  static long ofTimestamp(long timestamp) {
    return Interval.microsOfDay(timestamp);
  }

  /** The offset is the zone's today. */
  static long inZone(long time, Zone zone) {
    return zoned(
        time,
        zone.offsetOfLocal(
            Timestamps.ofDate(Timestamps.toDate(zone.local(Timestamps.clock()))) + time));
  }
}
