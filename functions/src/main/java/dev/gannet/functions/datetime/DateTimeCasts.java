package dev.gannet.functions.datetime;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;

/** The casts among dates, times, timestamps and intervals. */
public final class DateTimeCasts {
  private DateTimeCasts() {}

  public static Kernel kernel(TypeKind from, TypeKind to, Zone zone) {
    Kernel kernel =
        switch (from) {
          case DATE ->
              to == TypeKind.TIMESTAMP
                  ? MethodKernel.of(Timestamps.class, "ofDate")
                  : zoned(Instants.class, "ofDate", zone);
          case TIMESTAMP ->
              switch (to) {
                case DATE -> MethodKernel.of(Timestamps.class, "toDate");
                case TIME -> MethodKernel.of(Times.class, "ofTimestamp");
                default -> zoned(Instants.class, "ofTimestamp", zone);
              };
          case TIMESTAMPTZ ->
              zoned(
                  Instants.class,
                  switch (to) {
                    case DATE -> "toDate";
                    case TIME -> "toTime";
                    case TIMETZ -> "toZonedTime";
                    default -> "toTimestamp";
                  },
                  zone);
          case TIME ->
              to == TypeKind.TIMETZ
                  ? zoned(Times.class, "inZone", zone)
                  : MethodKernel.of(Times.class, "toInterval");
          case TIMETZ -> MethodKernel.of(Times.class, "local");
          default -> MethodKernel.of(Times.class, "ofInterval");
        };
    boolean takesTimeOfDay =
        (from == TypeKind.TIMESTAMP || from == TypeKind.TIMESTAMPTZ)
            && (to == TypeKind.TIME || to == TypeKind.TIMETZ);
    return takesTimeOfDay ? nullAtInfinity(kernel) : kernel;
  }

  private static Kernel zoned(Class<?> owner, String method, Zone zone) {
    return MethodKernel.of(owner, method).withConstant(SqlType.TEXT, Bytes.of(zone.name()));
  }

  private static Kernel nullAtInfinity(Kernel kernel) {
    return (arguments, rows, scratch) -> {
      LongVector values = (LongVector) arguments[0].flatten(scratch);
      boolean[] nulls = scratch.booleans(rows);
      for (int i = 0; i < rows; i++) {
        nulls[i] = values.isNull(i) || !Timestamps.isFinite(values.values()[i]);
      }
      return kernel.apply(new Vector[] {values.withNulls(nulls)}, rows, scratch);
    };
  }
}
