package dev.gannet.functions.codec;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Timestamps;

/** Timestamps without time zone, written in ISO style. */
final class TimestampCodec implements TextCodec {
  /** The length of {@code 2000-01-01 00:00:00}. */
  static final int ISO_LENGTH = 19;

  private final SqlType type;

  TimestampCodec(SqlType type) {
    this.type = type;
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    long timestamp = parseIso(data, start, length);
    if (timestamp == DateCodec.NOT_ISO) {
      timestamp = DateTimeParser.timestamp(Ascii.text(data, start, length));
    }
    ((LongVectorBuilder) out).add(Timestamps.fit(timestamp, type.modifier()));
  }

  static long parseIso(byte[] data, int start, int length) {
    if (length != DateCodec.ISO_LENGTH && length < ISO_LENGTH) {
      return DateCodec.NOT_ISO;
    }
    long date = DateCodec.parseIso(data, start);
    long time = length < ISO_LENGTH ? 0 : parseIsoTime(data, start, length - ISO_LENGTH);
    return date == DateCodec.NOT_ISO || time < 0
        ? DateCodec.NOT_ISO
        : date * Interval.MICROS_PER_DAY + time;
  }

  /** The time of day after a date, or -1; {@code tail} bytes follow the seconds. */
  private static long parseIsoTime(byte[] data, int start, int tail) {
    byte separator = data[start + DateCodec.ISO_LENGTH];
    if ((separator != ' ' && separator != 'T')
        || data[start + 13] != ':'
        || data[start + 16] != ':'
        || tail - 1 > Timestamps.MAX_PRECISION
        || (tail > 0 && data[start + ISO_LENGTH] != '.')) {
      return -1;
    }
    long hour = Ascii.digits(data, start + 11, 2);
    long minute = Ascii.digits(data, start + 14, 2);
    long second = Ascii.digits(data, start + 17, 2);
    int places = Math.max(tail - 1, 0);
    long fraction = Ascii.digits(data, start + ISO_LENGTH + 1, places);
    if ((hour | minute | second | fraction) < 0 || hour > 23 || minute > 59 || second > 59) {
      return -1;
    }
    return Timestamps.micros(hour, minute, second)
        + fraction * Decimals.powerOfTen(Timestamps.MAX_PRECISION - places);
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    long timestamp = ((LongVector) vector).values()[row];
    if (!Timestamps.isFinite(timestamp)) {
      DateCodec.putInfinity(timestamp, out);
      return;
    }
    long date = Timestamps.toDate(timestamp);
    DateCodec.putDay(date, out);
    out.put(' ');
    putTime(Interval.microsOfDay(timestamp), out);
    DateCodec.putEra(date, out);
  }

  /** Writes the magnitude of a span as {@code HH:MM:SS}, and any fraction. */
  static void putTime(long micros, ByteSink out) {
    Ascii.putDigits(micros / Timestamps.MICROS_PER_HOUR, 2, out);
    out.put(':');
    Ascii.putDigits(micros / Timestamps.MICROS_PER_MINUTE % 60, 2, out);
    out.put(':');
    Ascii.putDigits(micros / Timestamps.MICROS_PER_SECOND % 60, 2, out);
    long fraction = micros % Timestamps.MICROS_PER_SECOND;
    if (fraction != 0) {
      int places = Timestamps.MAX_PRECISION;
      for (; fraction % 10 == 0; fraction /= 10) {
        places--;
      }
      out.put('.');
      Ascii.putDigits(fraction, places, out);
    }
  }
}
