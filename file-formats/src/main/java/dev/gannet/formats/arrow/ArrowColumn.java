package dev.gannet.formats.arrow;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;
import java.math.RoundingMode;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/**
 * How one SQL type is put into Arrow. A type that Arrow has no exact match for goes as its text.
 */
record ArrowColumn(ArrowType type, ArrowColumn.Setter setter) {
  private static final int MAX_DECIMAL_DIGITS = 38;

  /** Copies a value that is not NULL to the same row of a vector of {@code type}. */
  interface Setter {
    void set(FieldVector out, FlatVector in, int row);
  }

  static ArrowColumn of(SqlType type, Zone zone) {
    return switch (type.kind()) {
      case BOOL ->
          new ArrowColumn(
              ArrowType.Bool.INSTANCE,
              (out, in, row) -> ((BitVector) out).setSafe(row, (int) integer(in, row)));
      case INT2, INT4, INT8 ->
          new ArrowColumn(
              new ArrowType.Int(Byte.SIZE * type.kind().wireLength(), true),
              (out, in, row) ->
                  ((BaseIntVector) out).setWithPossibleTruncate(row, integer(in, row)));
      case FLOAT4 -> real(FloatingPointPrecision.SINGLE);
      case FLOAT8 -> real(FloatingPointPrecision.DOUBLE);
      case NUMERIC -> fitsDecimal(type) ? decimal(type) : text(type, zone);
      case DATE ->
          new ArrowColumn(
              new ArrowType.Date(DateUnit.DAY),
              (out, in, row) ->
                  ((DateDayVector) out)
                      .setSafe(
                          row,
                          (int) shifted(integer(in, row), -Dates.UNIX_EPOCH, Integer.MAX_VALUE)));
      case TIME ->
          new ArrowColumn(
              new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE),
              (out, in, row) -> ((TimeMicroVector) out).setSafe(row, integer(in, row)));
      case TIMESTAMP -> timestamp(null);
      case TIMESTAMPTZ -> timestamp("UTC");
      case BYTEA ->
          new ArrowColumn(
              ArrowType.Binary.INSTANCE,
              (out, in, row) ->
                  ((VarBinaryVector) out)
                      .setSafe(row, ((Bytes) requireNonNull(in.get(row))).array()));
      default -> text(type, zone);
    };
  }

  private static long integer(FlatVector in, int row) {
    return ((LongVector) in).values()[row];
  }

  private static ArrowColumn real(FloatingPointPrecision precision) {
    return new ArrowColumn(
        new ArrowType.FloatingPoint(precision),
        (out, in, row) ->
            ((FloatingPointVector) out)
                .setSafeWithPossibleTruncate(row, ((DoubleVector) in).values()[row]));
  }

  private static ArrowColumn timestamp(@Nullable String zone) {
    return new ArrowColumn(
        new ArrowType.Timestamp(TimeUnit.MICROSECOND, zone),
        (out, in, row) ->
            ((TimeStampVector) out)
                .setSafe(row, shifted(integer(in, row), -Timestamps.UNIX_EPOCH, Long.MAX_VALUE)));
  }

  private static long shifted(long value, long epoch, long most) {
    if (value > most - epoch || value <= -most) {
      throw SqlError.of(
              SqlState.DATETIME_FIELD_OVERFLOW, "date or timestamp is out of range for Arrow")
          .hint("Cast the column to text.");
    }
    return value + epoch;
  }

  private static boolean fitsDecimal(SqlType type) {
    return type.hasModifier()
        && type.precision() <= MAX_DECIMAL_DIGITS
        && type.scale() >= 0
        && type.scale() <= type.precision();
  }

  private static ArrowColumn decimal(SqlType type) {
    return new ArrowColumn(
        new ArrowType.Decimal(type.precision(), type.scale(), 128),
        (out, in, row) -> {
          Numeric number = (Numeric) requireNonNull(in.get(row));
          if (!number.isFinite()) {
            throw SqlError.of(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "an Arrow decimal cannot hold %s", number)
                .hint("Cast the column to text.");
          }
          ((DecimalVector) out)
              .setSafe(row, number.decimal().setScale(type.scale(), RoundingMode.UNNECESSARY));
        });
  }

  private static ArrowColumn text(SqlType type, Zone zone) {
    TextCodec codec = TextCodec.of(type, zone);
    ByteSink text = new ByteSink();
    return new ArrowColumn(
        ArrowType.Utf8.INSTANCE,
        (out, in, row) -> {
          text.truncate(0);
          codec.format(in, row, text);
          ((VarCharVector) out).setSafe(row, text.array(), 0, text.size());
        });
  }
}
