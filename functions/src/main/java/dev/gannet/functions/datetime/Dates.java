package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/**
 * Dates as days from 2000-01-01 in the proleptic Gregorian calendar. Years here are astronomical: 1
 * BC is year 0. {@code LocalDate} would do, but for its object per value.
 */
public final class Dates {
  public static final long INFINITY = Integer.MAX_VALUE;
  public static final long MINUS_INFINITY = Integer.MIN_VALUE;

  /** Julian day 0, in 4714 BC. */
  public static final long MIN = of(-4713, 11, 24);

  public static final long MAX = of(5_874_897, 12, 31);
  public static final long UNIX_EPOCH = of(1970, 1, 1);
  public static final long FIRST_AD = of(1, 1, 1);

  private static final int DAYS_PER_400_YEARS = 146_097;
  private static final int DAYS_PER_4_YEARS = 1461;

  /** The arithmetic starts its years on 1 March, so that a leap day comes last. */
  private static final int DAYS_BEFORE_MARCH_2000 = 60;

  private Dates() {}

  public static boolean isFinite(long date) {
    return date != INFINITY && date != MINUS_INFINITY;
  }

  public static boolean inRange(long date) {
    return date >= MIN && date <= MAX;
  }

  public static long checked(long date) {
    if (!inRange(date)) {
      throw SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "date out of range");
    }
    return date;
  }

  public static boolean exists(long year, long month, long day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= lastDay(year, (int) month));
  }

  public static int lastDay(long year, int month) {
    return switch (month) {
      case 2 -> year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
      case 4, 6, 9, 11 -> 30;
      default -> 31;
    };
  }

  public static long of(long year, int month, int day) {
    long years = year - (month <= 2 ? 2001 : 2000);
    int fromMarch = month <= 2 ? month + 9 : month - 3;
    long leapDays = (years >> 2) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
    return years * 365 + leapDays + (153 * fromMarch + 2) / 5 + day - 1 + DAYS_BEFORE_MARCH_2000;
  }

  /** A finite date's fields, packed for {@link #year}, {@link #month} and {@link #day}. */
  public static long fields(long date) {
    long quarterDays = 4 * (date - DAYS_BEFORE_MARCH_2000) + 3;
    long century = Math.floorDiv(quarterDays, DAYS_PER_400_YEARS);
    int inCentury = (int) (quarterDays - century * DAYS_PER_400_YEARS) | 3;
    int dayOfYear = inCentury % DAYS_PER_4_YEARS >> 2;
    int fromMarch = (5 * dayOfYear + 2) / 153;
    int day = dayOfYear - (153 * fromMarch + 2) / 5 + 1;
    int nextYear = fromMarch >= 10 ? 1 : 0;
    long year = 2000 + century * 100 + inCentury / DAYS_PER_4_YEARS + nextYear;
    return year << 9 | (fromMarch + 3 - 12L * nextYear) << 5 | day;
  }

  public static int year(long fields) {
    return (int) (fields >> 9);
  }

  public static int month(long fields) {
    return (int) (fields >> 5) & 15;
  }

  public static int day(long fields) {
    return (int) fields & 31;
  }

  /** From 1 for Monday to 7 for Sunday. */
  static int isoWeekday(long date) {
    return Math.floorMod(date + 5, 7) + 1;
  }

  /** The same day some months on, or the last day of a month that is too short. */
  static long plusMonths(long date, long months) {
    long fields = fields(date);
    long fromYearZero = year(fields) * 12L + month(fields) - 1 + months;
    long year = Math.floorDiv(fromYearZero, 12);
    int month = Math.floorMod(fromYearZero, 12) + 1;
    return of(year, month, Math.min(day(fields), lastDay(year, month)));
  }
}
