package dev.gannet.core.type;

/**
 * A span of months, days and microseconds. As in PostgreSQL, the order takes a month as 30 days and
 * a day as 24 hours, so it ties values that {@code equals} tells apart.
 */
public record Interval(int months, int days, long micros) implements Comparable<Interval> {
  public static final long MICROS_PER_DAY = 86_400_000_000L;
  public static final Interval INFINITY =
      new Interval(Integer.MAX_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE);
  public static final Interval MINUS_INFINITY =
      new Interval(Integer.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE);

  /** The first part of the comparison key: the span in whole days, rounded down. */
  public static long wholeDays(int months, int days, long micros) {
    return months * 30L + days + Math.floorDiv(micros, MICROS_PER_DAY);
  }

  /** The second part of the comparison key. */
  public static long microsOfDay(long micros) {
    return Math.floorMod(micros, MICROS_PER_DAY);
  }

  @Override
  public int compareTo(Interval other) {
    int order =
        Long.compare(
            wholeDays(months, days, micros), wholeDays(other.months, other.days, other.micros));
    return order != 0 ? order : Long.compare(microsOfDay(micros), microsOfDay(other.micros));
  }
}
