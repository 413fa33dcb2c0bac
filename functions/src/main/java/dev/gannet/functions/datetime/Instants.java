package dev.gannet.functions.datetime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;

/** Timestamps with time zone: their conversions and arithmetic, which go by way of local time. */
public final class Instants {
  private Instants() {}

  static long ofTimestamp(long local, Zone zone) {
    return zone.instant(local);
  }

  static long ofDate(long date, Zone zone) {
    return zone.instant(Timestamps.ofDate(date));
  }

  static long toTimestamp(long instant, Zone zone) {
    return Timestamps.isFinite(instant) ? Timestamps.checked(zone.local(instant)) : instant;
  }

  static long toDate(long instant, Zone zone) {
    return Timestamps.toDate(zone.local(instant));
  }

  static long toTime(long instant, Zone zone) {
    return Interval.microsOfDay(zone.local(instant));
  }

  static long toZonedTime(long instant, Zone zone) {
    return Times.zoned(toTime(instant, zone), zone.offsetAt(instant));
  }

  /** Months and days keep the local time of day; the rest of an interval is elapsed time. */
  public static long plus(long instant, Interval span, Zone zone) {
    if ((zone.isFixed() && zone.offsetAt(0) == 0)
        || !Timestamps.isFinite(instant)
        || !Intervals.isFinite(span)) {
      return DateArithmetic.timestampPlusInterval(instant, span);
    }
    long moved = instant;
    if (span.months() != 0) {
      moved =
          zone.instant(
              DateArithmetic.timestampPlusInterval(
                  zone.local(moved), new Interval(span.months(), 0, 0)));
    }
    if (span.days() != 0) {
      moved =
          zone.instant(
              DateArithmetic.timestampPlusInterval(
                  zone.local(moved), new Interval(0, span.days(), 0)));
    }
    return DateArithmetic.timestampPlusInterval(moved, new Interval(0, 0, span.micros()));
  }

  public static long minus(long instant, Interval span, Zone zone) {
    return plus(instant, Intervals.negate(span), zone);
  }

  static long addedTo(Interval span, long instant, Zone zone) {
    return plus(instant, span, zone);
  }

  static long plusIn(long instant, Interval span, String zone) {
    return plus(instant, span, Zone.written(zone));
  }

  static long minusIn(long instant, Interval span, String zone) {
    return minus(instant, span, Zone.written(zone));
  }

  static Interval age(long left, long right, Zone zone) {
    return DateArithmetic.age(zone.local(left), zone.local(right));
  }

  /** Spans below a day keep the instant's offset; longer ones start at a local midnight. */
  static long truncate(long instant, DateUnit unit, Zone zone) {
    if (!Timestamps.isFinite(instant)) {
      return instant;
    }
    long local = zone.local(instant);
    long start = Fields.truncate(local, unit);
    return unit.isWithinDay() ? instant - (local - start) : zone.instant(start);
  }

  static long truncateNamed(String unit, long instant, Zone zone) {
    return truncate(instant, Extraction.span(unit, TypeKind.TIMESTAMPTZ), zone);
  }

  static long truncateIn(String unit, long instant, String zone) {
    return truncateNamed(unit, instant, Zone.written(zone));
  }

  /** {@code AT TIME ZONE} takes a zone's name, resolved once where it is a constant. */
  record Named(Zone zone) {
    public static Named read(byte[] data, int start, int length) {
      return new Named(Zone.written(new String(data, start, length, UTF_8)));
    }
  }

  static long localIn(Named name, long instant) {
    return toTimestamp(instant, name.zone());
  }

  static long instantIn(Named name, long local) {
    return name.zone().instant(local);
  }

  static long timeIn(Named name, long zoned) {
    return timeHere(zoned, name.zone());
  }

  static long timeHere(long zoned, Zone zone) {
    return Times.moved(zoned, zone.offsetAt(Timestamps.clock()));
  }

  static long localAt(Interval offset, long instant) {
    return Timestamps.isFinite(instant)
        ? Timestamps.checked(instant + seconds(offset) * Timestamps.MICROS_PER_SECOND)
        : instant;
  }

  static long instantAt(Interval offset, long local) {
    return Timestamps.isFinite(local)
        ? Timestamps.checked(local - seconds(offset) * Timestamps.MICROS_PER_SECOND)
        : local;
  }

  static long timeAt(Interval offset, long zoned) {
    if (Math.abs(seconds(offset)) >= Times.OFFSET_LIMIT) {
      throw SqlError.of(
          SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
    }
    return Times.moved(zoned, seconds(offset));
  }

  private static int seconds(Interval offset) {
    if (offset.months() != 0 || offset.days() != 0) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          Intervals.isFinite(offset)
              ? "interval time zone \"%s\" must not include months or days"
              : "interval time zone \"%s\" must be finite",
          TextCodec.of(SqlType.INTERVAL).format(offset));
    }
    return (int) (offset.micros() / Timestamps.MICROS_PER_SECOND);
  }

  static long make(int year, int month, int day, int hour, int minute, double second, Zone zone) {
    return zone.instant(DateArithmetic.makeTimestamp(year, month, day, hour, minute, second));
  }

  /** Here a bare offset counts to the east, as in a timestamp's text. */
  static long makeIn(
      int year, int month, int day, int hour, int minute, double second, String name) {
    if (!name.isEmpty() && Character.isDigit(name.charAt(0))) {
      throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE,
              "invalid input syntax for type numeric time zone: \"%s\"",
              name)
          .hint("Numeric time zones must have \"-\" or \"+\" as first character.");
    }
    Zone zone =
        name.matches("[+-][\\d:]+")
            ? Zone.fixed(
                name, Times.offset((Long) TextCodec.of(SqlType.TIMETZ).parse("00:00" + name)))
            : Zone.written(name);
    return make(year, month, day, hour, minute, second, zone);
  }

  static long ofEpoch(double seconds) {
    if (Double.isNaN(seconds)) {
      throw SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "timestamp cannot be NaN");
    } else if (Double.isInfinite(seconds)) {
      return seconds < 0 ? Timestamps.MINUS_INFINITY : Timestamps.INFINITY;
    }
    return Timestamps.checked((long) Math.rint((seconds + Dates.UNIX_EPOCH * 86_400.0) * 1e6));
  }
}
