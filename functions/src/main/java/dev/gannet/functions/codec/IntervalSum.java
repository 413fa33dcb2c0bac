package dev.gannet.functions.codec;

import dev.gannet.core.type.Interval;
import dev.gannet.functions.datetime.DateUnit;
import dev.gannet.functions.datetime.Intervals;

/**
 * Adds up the quantities in an interval's text. A fraction spills into smaller fields. Overflow is
 * an {@link ArithmeticException}.
 */
final class IntervalSum {
  private int years;
  private int months;
  private int days;
  private long micros;

  void add(long whole, double fraction, DateUnit unit) {
    switch (unit) {
      case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR -> {
        micros = Math.addExact(micros, Math.multiplyExact(whole, unit.micros()));
        addMicros(fraction * unit.micros());
      }
      case DAY, WEEK -> {
        int scale = unit == DateUnit.WEEK ? 7 : 1;
        days = Math.addExact(days, Math.multiplyExact(Math.toIntExact(whole), scale));
        addDays(fraction * scale);
      }
      case MONTH -> {
        months = Math.addExact(months, Math.toIntExact(whole));
        addDays(fraction * Intervals.DAYS_PER_MONTH);
      }
      default -> {
        years = Math.addExact(years, Math.multiplyExact(Math.toIntExact(whole), unit.years()));
        months = Math.addExact(months, (int) Math.rint(fraction * unit.years() * 12));
      }
    }
  }

  private void addDays(double amount) {
    days = Math.addExact(days, (int) amount);
    addMicros((amount - (int) amount) * Interval.MICROS_PER_DAY);
  }

  /** Rounds halves toward zero. */
  private void addMicros(double amount) {
    double rest = amount - (long) amount;
    micros = Math.addExact(micros, (long) amount + (rest > 0.5 ? 1 : rest < -0.5 ? -1 : 0));
  }

  /** As in PostgreSQL, HH:MM:SS replaces what a fraction of a day written after it has spilled. */
  void setTime(long time) {
    micros = time;
  }

  void negate() {
    years = Math.negateExact(years);
    months = Math.negateExact(months);
    days = Math.negateExact(days);
    micros = Math.negateExact(micros);
  }

  Interval total() {
    long allMonths = years * 12L + months;
    if (allMonths != (int) allMonths) {
      throw Intervals.outOfRange();
    }
    return new Interval((int) allMonths, days, micros);
  }
}
