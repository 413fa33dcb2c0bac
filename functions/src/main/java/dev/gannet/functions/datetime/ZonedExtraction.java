package dev.gannet.functions.datetime;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * {@code extract}, {@code date_part} and {@code date_trunc} on times, and on timestamps with zones.
 */
final class ZonedExtraction {
  private ZonedExtraction() {}

  /** A constant unit that is a field of the local time is taken from it as from a timestamp. */
  static Kernel extractKernel(List<Expr> expressions) {
    DateUnit unit = Extraction.constantUnit(expressions);
    if (unit == null || unit == DateUnit.TIME_ZONE) {
      return MethodKernel.of(ZonedExtraction.class, "extractInstant");
    }
    Kernel fields = Extraction.extractKernel(expressions, TypeKind.TIMESTAMP);
    Kernel local = MethodKernel.of(ZonedExtraction.class, "local");
    return (arguments, rows, scratch) -> {
      Vector time =
          unit == DateUnit.EPOCH
              ? arguments[1]
              : local.apply(new Vector[] {arguments[1], arguments[2]}, rows, scratch);
      return fields.apply(new Vector[] {arguments[0], time}, rows, scratch);
    };
  }

  static Kernel truncateKernel(List<Expr> expressions) {
    DateUnit unit = Extraction.constantUnit(expressions);
    if (unit == null || !unit.isSpan()) {
      return MethodKernel.of(Instants.class, "truncateNamed");
    }
    Zone zone = Zone.of(expressions);
    return (arguments, rows, scratch) -> {
      LongVector instants = (LongVector) arguments[1].flatten(scratch);
      long[] starts = scratch.longs(rows);
      for (int i = 0; i < rows; i++) {
        starts[i] = instants.isNull(i) ? 0 : Instants.truncate(instants.values()[i], unit, zone);
      }
      return new LongVector(starts, instants.nulls(), rows);
    };
  }

  static long local(long instant, Zone zone) {
    return zone.local(instant);
  }

  static @Nullable Numeric extractInstant(String name, long instant, Zone zone) {
    DateUnit unit = Extraction.field(name, TypeKind.TIMESTAMPTZ);
    if (unit == DateUnit.TIME_ZONE) {
      return Timestamps.isFinite(instant)
          ? Numeric.of(offsetField(name, zone.offsetAt(instant)), 0)
          : null;
    }
    return Extraction.extractTimestamp(
        name, unit == DateUnit.EPOCH ? instant : zone.local(instant));
  }

  static @Nullable Double partOfInstant(String name, long instant, Zone zone) {
    DateUnit unit = Extraction.field(name, TypeKind.TIMESTAMPTZ);
    if (unit == DateUnit.TIME_ZONE) {
      return Timestamps.isFinite(instant)
          ? Double.valueOf(offsetField(name, zone.offsetAt(instant)))
          : null;
    }
    return Extraction.partOfTimestamp(name, unit == DateUnit.EPOCH ? instant : zone.local(instant));
  }

  private static int offsetField(String name, int offset) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.startsWith("timezone_h")
        ? offset / 3600
        : lower.startsWith("timezone_m") ? offset / 60 % 60 : offset;
  }

  static Numeric extractTime(String name, long time) {
    return ofTime(name, TypeKind.TIME, time, 0);
  }

  static Numeric extractZonedTime(String name, long zoned) {
    return ofTime(name, TypeKind.TIMETZ, Times.local(zoned), Times.offset(zoned));
  }

  static double partOfTime(String name, long time) {
    return extractTime(name, time).decimal().doubleValue();
  }

  static double partOfZonedTime(String name, long zoned) {
    return extractZonedTime(name, zoned).decimal().doubleValue();
  }

  private static Numeric ofTime(String name, TypeKind kind, long time, int offset) {
    DateUnit unit = Extraction.field(name, kind);
    long field =
        switch (unit) {
          case TIME_ZONE -> offsetField(name, offset);
          case EPOCH -> time - offset * Timestamps.MICROS_PER_SECOND;
          default -> Fields.ofTime(time, unit);
        };
    return Numeric.of(field, Fields.scale(unit));
  }
}
