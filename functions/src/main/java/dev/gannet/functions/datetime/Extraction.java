package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.LongOperand;
import dev.gannet.functions.arithmetic.Numerics;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * {@code extract}, {@code date_part} and {@code date_trunc}. Each method takes its unit by name and
 * handles every value; the kernels resolve a constant unit once and run a loop over integers.
 */
final class Extraction {
  private static final DateUnit[] UNITS = DateUnit.values();
  private static final long UNIX_EPOCH = Timestamps.UNIX_EPOCH;

  /** The latest timestamp whose distance from 1970 fits in 64 bits. */
  private static final long LAST_NARROW_TIMESTAMP = Long.MAX_VALUE + UNIX_EPOCH;

  private Extraction() {}

  /** The kernel of {@code extract} from a date or timestamp. */
  static Kernel extractKernel(List<Expr> expressions, TypeKind kind) {
    boolean isDate = kind == TypeKind.DATE;
    Kernel general = method(isDate ? "extractDate" : "extractTimestamp");
    DateUnit unit = constantUnit(expressions);
    if (unit == null || !hasField(kind, unit) || (!isDate && unit == DateUnit.JULIAN_DAY)) {
      return general;
    }
    Kernel fields = withUnit(isDate ? "dateField" : "timestampField", unit);
    long low = isDate ? Dates.MIN : Timestamps.MINUS_INFINITY + 1;
    long high = isDate ? Dates.MAX : LAST_NARROW_TIMESTAMP;
    return (arguments, rows, scratch) -> {
      LongOperand values = LongOperand.of(arguments[1], scratch);
      if (!values.isWithin(low, high) && !values.measured(rows).isWithin(low, high)) {
        return general.apply(arguments, rows, scratch);
      }
      Vector[] flat = {values.toVector(rows, scratch)};
      LongVector unscaled = (LongVector) fields.apply(flat, rows, scratch);
      return new Decimal64Vector(unscaled.measured(), isDate ? 0 : Fields.scale(unit));
    };
  }

  /** The kernel of {@code date_trunc} on a timestamp. */
  static Kernel truncateKernel(List<Expr> expressions) {
    DateUnit unit = constantUnit(expressions);
    if (unit == null || !unit.isSpan()) {
      return method("truncateTimestamp");
    }
    Kernel starts = withUnit("timestampStart", unit);
    return (arguments, rows, scratch) -> starts.apply(new Vector[] {arguments[1]}, rows, scratch);
  }

  static @Nullable DateUnit constantUnit(List<Expr> arguments) {
    return arguments.getFirst() instanceof Expr.Literal(Bytes name, _)
        ? DateUnit.named(name.toString().toLowerCase(Locale.ROOT))
        : null;
  }

  private static Kernel method(String name) {
    return MethodKernel.of(Extraction.class, name);
  }

  private static Kernel withUnit(String methodName, DateUnit unit) {
    return method(methodName).withConstant(SqlType.INT4, (long) Arrays.asList(UNITS).indexOf(unit));
  }

  static long dateField(long date, int unit) {
    return Fields.ofDate(date, UNITS[unit]);
  }

  static long timestampField(long timestamp, int unit) {
    return Fields.ofTimestamp(timestamp, UNITS[unit]);
  }

  static long timestampStart(long timestamp, int unit) {
    return Fields.truncate(timestamp, UNITS[unit]);
  }

  static @Nullable Numeric extractDate(String name, long date) {
    DateUnit unit = field(name, TypeKind.DATE);
    return Dates.isFinite(date)
        ? Numeric.of(Fields.ofDate(date, unit), 0)
        : infinite(growsWithDate(unit), date);
  }

  static @Nullable Numeric extractTimestamp(String name, long timestamp) {
    DateUnit unit = field(name, TypeKind.TIMESTAMP);
    if (!Timestamps.isFinite(timestamp)) {
      return infinite(growsWithDate(unit), timestamp);
    } else if (unit == DateUnit.JULIAN_DAY) {
      return Numerics.add(
          Numeric.of(Fields.ofDate(Timestamps.toDate(timestamp), unit), 0),
          Numerics.divide(
              Numeric.of(Interval.microsOfDay(timestamp), 0),
              Numeric.of(Interval.MICROS_PER_DAY, 0)));
    } else if (unit == DateUnit.EPOCH && timestamp >= LAST_NARROW_TIMESTAMP) {
      // PostgreSQL divides here, and so keeps only a quotient's digits.
      Numeric micros = Numerics.subtract(Numeric.of(timestamp, 0), Numeric.of(UNIX_EPOCH, 0));
      Numeric seconds = Numerics.divide(micros, Numeric.of(Timestamps.MICROS_PER_SECOND, 0));
      return Numerics.rescale(seconds, Fields.scale(unit), RoundingMode.HALF_UP);
    }
    return Numeric.of(Fields.ofTimestamp(timestamp, unit), Fields.scale(unit));
  }

  static @Nullable Numeric extractInterval(String name, Interval value) {
    DateUnit unit = field(name, TypeKind.INTERVAL);
    if (!Intervals.isFinite(value)) {
      boolean grows = growsWithDate(unit) || unit == DateUnit.HOUR || unit == DateUnit.DAY;
      return infinite(grows, value.micros());
    } else if (unit == DateUnit.EPOCH) {
      return Numerics.add(
          Numeric.of(Fields.calendarSeconds(value), 0),
          Numeric.of(value.micros(), Fields.scale(unit)));
    }
    return Numeric.of(Fields.ofInterval(value, unit), Fields.scale(unit));
  }

  static @Nullable Double partOfDate(String name, long date) {
    return partOfTimestamp(name, Timestamps.ofDate(date));
  }

  static @Nullable Double partOfTimestamp(String name, long timestamp) {
    DateUnit unit = field(name, TypeKind.TIMESTAMP);
    if (!Timestamps.isFinite(timestamp)) {
      return infinitePart(extractTimestamp(name, timestamp));
    } else if (unit == DateUnit.JULIAN_DAY) {
      return Fields.ofDate(Timestamps.toDate(timestamp), unit)
          + part(Interval.microsOfDay(timestamp), DateUnit.SECOND) / 86_400;
    } else if (unit == DateUnit.EPOCH) {
      return (timestamp < LAST_NARROW_TIMESTAMP
              ? (double) (timestamp - UNIX_EPOCH)
              : (double) timestamp - (double) UNIX_EPOCH)
          / 1e6;
    }
    return part(Fields.ofTimestamp(timestamp, unit), unit);
  }

  static @Nullable Double partOfInterval(String name, Interval value) {
    DateUnit unit = field(name, TypeKind.INTERVAL);
    if (!Intervals.isFinite(value)) {
      return infinitePart(extractInterval(name, value));
    } else if (unit == DateUnit.EPOCH) {
      // The order of the additions shows in the last digit.
      return (double) value.micros() / 1e6
          + 365.25 * 86_400 * Fields.ofInterval(value, DateUnit.YEAR)
          + 30.0 * 86_400 * Fields.ofInterval(value, DateUnit.MONTH)
          + 86_400.0 * value.days();
    }
    return part(Fields.ofInterval(value, unit), unit);
  }

  /** Adds whole seconds and their fraction as doubles, so that it rounds as PostgreSQL does. */
  private static double part(long unscaled, DateUnit unit) {
    long fraction = unscaled % Timestamps.MICROS_PER_SECOND;
    double divisor = (double) Decimals.powerOfTen(Fields.scale(unit));
    return (double) (unscaled - fraction) / divisor + (double) fraction / divisor;
  }

  static long truncateTimestamp(String name, long timestamp) {
    return Fields.truncate(timestamp, span(name, TypeKind.TIMESTAMP));
  }

  static Interval truncateInterval(String name, Interval value) {
    DateUnit unit = span(name, TypeKind.INTERVAL);
    if (unit == DateUnit.WEEK) {
      throw unsupported(name, TypeKind.INTERVAL).detail("Months usually have fractional weeks.");
    }
    return Intervals.isFinite(value) ? Intervals.truncate(value, unit) : value;
  }

  /** A field that goes round, like the month, is NULL at infinity. */
  private static @Nullable Numeric infinite(boolean grows, long sign) {
    return !grows ? null : sign > 0 ? Numeric.INFINITY : Numeric.MINUS_INFINITY;
  }

  private static @Nullable Double infinitePart(@Nullable Numeric field) {
    return field == null ? null : Double.valueOf(field.toString());
  }

  private static boolean growsWithDate(DateUnit unit) {
    return switch (unit) {
      case YEAR, DECADE, CENTURY, MILLENNIUM, ISO_YEAR, JULIAN_DAY, EPOCH -> true;
      default -> false;
    };
  }

  private static boolean hasField(TypeKind kind, DateUnit unit) {
    return switch (kind) {
      case INTERVAL -> unit.isSpan() || unit == DateUnit.EPOCH;
      case TIME, TIMETZ ->
          unit.isWithinDay()
              || unit == DateUnit.EPOCH
              || (unit == DateUnit.TIME_ZONE && kind == TypeKind.TIMETZ);
      case DATE -> unit != DateUnit.TIME_ZONE && !unit.isWithinDay();
      default -> unit != DateUnit.TIME_ZONE || kind == TypeKind.TIMESTAMPTZ;
    };
  }

  static DateUnit field(String name, TypeKind kind) {
    DateUnit unit = DateUnit.named(name.toLowerCase(Locale.ROOT));
    if (unit == null) {
      throw unrecognized(name, kind);
    } else if (!hasField(kind, unit)) {
      throw unsupported(name, kind);
    }
    return unit;
  }

  static DateUnit span(String name, TypeKind kind) {
    DateUnit unit = DateUnit.named(name.toLowerCase(Locale.ROOT));
    if (unit == null || !unit.isSpan()) {
      throw unit == DateUnit.TIME_ZONE ? unsupported(name, kind) : unrecognized(name, kind);
    }
    return unit;
  }

  private static SqlError unrecognized(String name, TypeKind kind) {
    return badUnit(SqlState.INVALID_PARAMETER_VALUE, name, "recognized", kind);
  }

  private static SqlError unsupported(String name, TypeKind kind) {
    return badUnit(SqlState.FEATURE_NOT_SUPPORTED, name, "supported", kind);
  }

  private static SqlError badUnit(SqlState state, String name, String verdict, TypeKind kind) {
    return SqlError.of(
        state,
        "unit \"%s\" not %s for type %s",
        name.toLowerCase(Locale.ROOT),
        verdict,
        kind.displayName());
  }
}
