package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Interval;
import java.time.Instant;

/** Timestamps as microseconds from 2000-01-01 00:00. */
public final class Timestamps {
  public static final long INFINITY = Long.MAX_VALUE;
  public static final long MINUS_INFINITY = Long.MIN_VALUE;
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;

  /** The digits that a second can have after the point. */
  public static final int MAX_PRECISION = 6;

  /** The first date that is too late. */
  private static final long END_DATE = Dates.of(294_277, 1, 1);

  /** 1970-01-01 00:00, from which Parquet, Arrow and Unix count. */
  public static final long UNIX_EPOCH = Dates.UNIX_EPOCH * Interval.MICROS_PER_DAY;

  private Timestamps() {}

  public static boolean isFinite(long timestamp) {
    return timestamp != INFINITY && timestamp != MINUS_INFINITY;
  }

  /** Whether there is a timestamp at this time, which may exceed a day, on this date. */
  public static boolean inRange(long date, long time) {
    long day = date + Math.floorDiv(time, Interval.MICROS_PER_DAY);
    return day >= Dates.MIN && day < END_DATE;
  }

  public static long checked(long timestamp) {
    return of(0, timestamp);
  }

  static long of(long date, long time) {
    if (!inRange(date, time)) {
      throw outOfRange();
    }
    return date * Interval.MICROS_PER_DAY + time;
  }

  static SqlError outOfRange() {
    return SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "timestamp out of range");
  }

  public static long micros(long hours, long minutes, long seconds) {
    return ((hours * 60 + minutes) * 60 + seconds) * MICROS_PER_SECOND;
  }

  /** The midnight that starts a date. */
  public static long ofDate(long date) {
    if (!Dates.isFinite(date)) {
      return date < 0 ? MINUS_INFINITY : INFINITY;
    } else if (date >= END_DATE) {
      throw SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "date out of range for timestamp");
    }
    return date * Interval.MICROS_PER_DAY;
  }

  public static long toDate(long timestamp) {
    if (!isFinite(timestamp)) {
      return timestamp < 0 ? Dates.MINUS_INFINITY : Dates.INFINITY;
    }
    return Math.floorDiv(timestamp, Interval.MICROS_PER_DAY);
  }

  /** Rounds to the precision that is a timestamp type's modifier. */
  public static long fit(long timestamp, int modifier) {
    return modifier < 0 || !isFinite(timestamp) ? timestamp : round(timestamp, modifier);
  }

  /** Rounds halves away from zero. Overflow is an {@link ArithmeticException}. */
  static long round(long micros, int precision) {
    long unit = Decimals.powerOfTen(Math.max(MAX_PRECISION - precision, 0));
    return Math.addExact(micros, micros < 0 ? -(unit / 2) : unit / 2) / unit * unit;
  }

  public static long of(Instant instant) {
    return (instant.getEpochSecond() + Dates.UNIX_EPOCH * 86_400) * MICROS_PER_SECOND
        + instant.getNano() / 1000;
  }

  /** The instant of a finite timestamp with time zone. */
  public static Instant toInstant(long timestamp) {
    return Instant.ofEpochSecond(
        Math.floorDiv(timestamp, MICROS_PER_SECOND) - Dates.UNIX_EPOCH * 86_400,
        Math.floorMod(timestamp, MICROS_PER_SECOND) * 1000);
  }

  /** This machine's time, with time zone. */
  public static long clock() {
    return of(Instant.now());
  }
}
