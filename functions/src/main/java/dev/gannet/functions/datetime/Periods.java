package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.RowKernel;
import java.util.List;
import java.util.stream.Stream;

/** Intervals from their fields, bins of time, and periods that overlap. */
final class Periods {
  private Periods() {}

  static Interval make(
      long years, long months, long weeks, long days, long hours, long minutes, double seconds) {
    double micros = Math.rint(seconds * Timestamps.MICROS_PER_SECOND);
    if (Double.isNaN(micros) || Math.abs(micros) >= 0x1p63) {
      throw Intervals.outOfRange();
    }
    return Intervals.of(
        years * 12 + months,
        weeks * 7 + days,
        Intervals.combineMicros(Timestamps.micros(hours, minutes, 0), (long) micros, 1));
  }

  static long bin(Interval stride, long time, long origin) {
    if (!Timestamps.isFinite(time)) {
      return time;
    } else if (!Timestamps.isFinite(origin) || !Intervals.isFinite(stride)) {
      throw SqlError.of(
          SqlState.DATETIME_FIELD_OVERFLOW,
          "timestamps cannot be binned by an infinite origin or stride");
    } else if (stride.months() != 0) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "timestamps cannot be binned into intervals containing months or years");
    }
    try {
      long micros =
          Math.addExact(
              Math.multiplyExact(Interval.MICROS_PER_DAY, stride.days()), stride.micros());
      if (micros <= 0) {
        throw SqlError.of(SqlState.DATETIME_FIELD_OVERFLOW, "stride must be greater than zero");
      }
      return Timestamps.checked(
          Math.subtractExact(time, Math.floorMod(Math.subtractExact(time, origin), micros)));
    } catch (ArithmeticException overflow) {
      throw Intervals.outOfRange().causedBy(overflow);
    }
  }

  /**
   * A period is two ends, or one and a length. One that lacks an end may still be known to overlap.
   */
  static RowKernel.Body overlaps(List<Expr> arguments) {
    TypeKind kind = arguments.getFirst().type().kind();
    Zone zone = kind == TypeKind.TIMESTAMPTZ ? Zone.of(arguments) : Zone.UTC;
    return row -> {
      List<Long> first = ends(row, 0, kind, zone);
      List<Long> second = ends(row, 2, kind, zone);
      if (first.isEmpty() || second.isEmpty()) {
        return null;
      }
      int order = Long.compare(first.getFirst(), second.getFirst());
      List<Long> earlier = order < 0 ? first : second;
      boolean within = Math.max(first.getFirst(), second.getFirst()) < earlier.getLast();
      return (order != 0 && within)
          ? Boolean.TRUE
          : first.size() + second.size() < 4 ? null : Boolean.valueOf(order == 0);
    };
  }

  /** The ends that are known, in order. */
  private static List<Long> ends(RowKernel.Row row, int argument, TypeKind kind, Zone zone) {
    Object end = row.get(argument + 1);
    if (end instanceof Interval span) {
      end =
          row.isNull(argument)
              ? null
              : Long.valueOf(
                  kind == TypeKind.TIME
                      ? Times.plus(row.number(argument), span)
                      : Instants.plus(row.number(argument), span, zone));
    }
    return Stream.concat(Stream.ofNullable(row.get(argument)), Stream.ofNullable(end))
        .map(Long.class::cast)
        .sorted()
        .toList();
  }
}
