package dev.gannet.functions.codec;

import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Times;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;

/** Timestamps with time zone, written in ISO style in the session's zone. */
record InstantCodec(SqlType type, Zone zone) implements TextCodec {
  private static final int HOUR_OFFSET_LENGTH = 3;

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    long instant = parseIso(data, start, length);
    if (instant == DateCodec.NOT_ISO) {
      instant = DateTimeParser.instant(Ascii.text(data, start, length), zone);
    }
    ((LongVectorBuilder) out).add(Timestamps.fit(instant, type.modifier()));
  }

  /** An ISO timestamp, followed by nothing, by Z or by an offset of whole hours. */
  private long parseIso(byte[] data, int start, int length) {
    int tail =
        length <= TimestampCodec.ISO_LENGTH
            ? 0
            : data[start + length - 1] == 'Z'
                ? 1
                : isSign(data[start + length - HOUR_OFFSET_LENGTH]) ? HOUR_OFFSET_LENGTH : 0;
    long local = TimestampCodec.parseIso(data, start, length - tail);
    long hours = tail == HOUR_OFFSET_LENGTH ? Ascii.digits(data, start + length - 2, 2) : 0;
    if (local == DateCodec.NOT_ISO || hours < 0 || hours * 3600 >= Times.OFFSET_LIMIT) {
      return DateCodec.NOT_ISO;
    } else if (tail == 0) {
      return zone.instant(local);
    }
    return local
        + (data[start + length - tail] == '-' ? hours : -hours) * Timestamps.MICROS_PER_HOUR;
  }

  private static boolean isSign(byte character) {
    return character == '+' || character == '-';
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    long instant = ((LongVector) vector).values()[row];
    if (!Timestamps.isFinite(instant)) {
      DateCodec.putInfinity(instant, out);
      return;
    }
    long local = zone.local(instant);
    DateCodec.putDay(Timestamps.toDate(local), out);
    out.put(' ');
    TimestampCodec.putTime(Interval.microsOfDay(local), out);
    TimeCodec.putOffset((int) ((local - instant) / Timestamps.MICROS_PER_SECOND), out);
    DateCodec.putEra(Timestamps.toDate(local), out);
  }
}
