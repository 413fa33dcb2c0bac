package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Interval;
import dev.gannet.functions.arithmetic.ArithmeticErrors;

/** Arithmetic on single intervals. */
public final class Intervals {
  public static final int DAYS_PER_MONTH = 30;

  private static final int SECONDS_PER_DAY = 86_400;

  private Intervals() {}

  public static boolean isFinite(Interval value) {
    return infinitySign(value) == 0;
  }

  /** 1 or -1 for the infinities, otherwise 0. */
  static int infinitySign(Interval value) {
    return value.equals(Interval.INFINITY) ? 1 : value.equals(Interval.MINUS_INFINITY) ? -1 : 0;
  }

  static Interval infinity(int sign) {
    return sign > 0 ? Interval.INFINITY : Interval.MINUS_INFINITY;
  }

  public static SqlError outOfRange() {
    return SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "interval out of range");
  }

  /** The finite interval with these fields, which must fit. */
  static Interval of(long months, long days, long micros) {
    Interval value = new Interval((int) months, (int) days, micros);
    if (value.months() != months || value.days() != days || !isFinite(value)) {
      throw outOfRange();
    }
    return value;
  }

  public static Interval add(Interval left, Interval right) {
    return combine(left, right, 1);
  }

  public static Interval subtract(Interval left, Interval right) {
    return combine(left, right, -1);
  }

  static Interval negate(Interval value) {
    return subtract(new Interval(0, 0, 0), value);
  }

  private static Interval combine(Interval left, Interval right, long sign) {
    if (!isFinite(left) || !isFinite(right)) {
      return sumOfInfinities(infinitySign(left), (int) sign * infinitySign(right));
    }
    return of(
        left.months() + sign * right.months(),
        left.days() + sign * right.days(),
        combineMicros(left.micros(), right.micros(), sign));
  }

  /** Takes two signs, as from {@link #infinitySign}, that are not both zero. */
  static Interval sumOfInfinities(int left, int right) {
    if (left + right == 0) {
      throw outOfRange();
    }
    return infinity(left + right);
  }

  static long combineMicros(long left, long right, long sign) {
    try {
      return sign > 0 ? Math.addExact(left, right) : Math.subtractExact(left, right);
    } catch (ArithmeticException overflow) {
      throw outOfRange().causedBy(overflow);
    }
  }

  public static Interval multiply(Interval value, double factor) {
    if (isFinite(value) && Double.isFinite(factor)) {
      return spill(
          value.months() * factor, value.days() * factor, (double) value.micros() * factor);
    }
    // Without a NaN of their own, intervals have no result for infinity times zero.
    int sign = Integer.signum(value.compareTo(new Interval(0, 0, 0))) * (int) Math.signum(factor);
    return sumOfInfinities(sign, 0);
  }

  public static Interval divide(Interval value, double divisor) {
    if (divisor == 0) {
      throw ArithmeticErrors.divisionByZero();
    } else if (!isFinite(value)) {
      return multiply(value, Double.isFinite(divisor) ? divisor : Double.NaN);
    }
    return spill(
        value.months() / divisor, value.days() / divisor, (double) value.micros() / divisor);
  }

  /** Moves fractions of months into days, and of days into time, rounding as PostgreSQL does. */
  private static Interval spill(double months, double days, double micros) {
    if (!fits(months, Integer.MIN_VALUE) || !fits(days, Integer.MIN_VALUE)) {
      throw outOfRange();
    }
    double daysOfMonths = toMicroPrecision((months - (int) months) * DAYS_PER_MONTH);
    double seconds =
        toMicroPrecision((days - (int) days + daysOfMonths - (int) daysOfMonths) * SECONDS_PER_DAY);
    int daysOfSeconds = (int) (seconds / SECONDS_PER_DAY);
    seconds -= daysOfSeconds * SECONDS_PER_DAY;
    double time = Math.rint(micros + seconds * Timestamps.MICROS_PER_SECOND);
    if (!fits(time, Long.MIN_VALUE)) {
      throw outOfRange();
    }
    return of((int) months, (long) days + daysOfSeconds + (int) daysOfMonths, (long) time);
  }

  private static boolean fits(double value, long min) {
    return value >= (double) min && value < -(double) min;
  }

  private static double toMicroPrecision(double value) {
    return Math.rint(value * 1e6) / 1e6;
  }

  /** Drops what is smaller than a span other than a week, field by field and toward zero. */
  static Interval truncate(Interval value, DateUnit unit) {
    int months = value.months();
    return switch (unit) {
      case MILLENNIUM, CENTURY, DECADE, YEAR ->
          new Interval(months - months % (12 * unit.years()), 0, 0);
      case QUARTER -> new Interval(months - months % 3, 0, 0);
      case MONTH -> new Interval(months, 0, 0);
      case DAY -> new Interval(months, value.days(), 0);
      default ->
          new Interval(months, value.days(), value.micros() - value.micros() % unit.micros());
    };
  }

  /** Turns each 24 hours into a day, and gives days and time one sign. */
  static Interval justifyHours(Interval value) {
    if (!isFinite(value)) {
      return value;
    }
    long days = value.days() + value.micros() / Interval.MICROS_PER_DAY;
    long micros = value.micros() % Interval.MICROS_PER_DAY;
    int borrowed = borrowed(days, micros);
    return of(value.months(), days - borrowed, micros + borrowed * Interval.MICROS_PER_DAY);
  }

  /** Turns each 30 days into a month, and gives months and days one sign. */
  static Interval justifyDays(Interval value) {
    if (!isFinite(value)) {
      return value;
    }
    long months = (long) value.months() + value.days() / DAYS_PER_MONTH;
    long days = value.days() % DAYS_PER_MONTH;
    long borrowed = borrowed(months, days);
    return of(months - borrowed, days + borrowed * DAYS_PER_MONTH, value.micros());
  }

  /** Does both, and gives all three fields one sign. */
  static Interval justify(Interval value) {
    if (!isFinite(value)) {
      return value;
    }
    long days = Interval.wholeDays(value.months(), value.days(), value.micros());
    long micros = Interval.microsOfDay(value.micros());
    int borrowed = borrowed(days, micros);
    days -= borrowed;
    return of(
        days / DAYS_PER_MONTH, days % DAYS_PER_MONTH, micros + borrowed * Interval.MICROS_PER_DAY);
  }

  /** The large units to turn into small ones so that both have one sign. */
  private static int borrowed(long large, long small) {
    return Long.signum(large) * Long.signum(small) < 0 ? Long.signum(large) : 0;
  }
}
