package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Dates;

/** Dates, written in ISO style. */
final class DateCodec implements TextCodec {
  /** The length of {@code 2000-01-01}. */
  static final int ISO_LENGTH = 10;

  static final long NOT_ISO = Long.MIN_VALUE;

  @Override
  public SqlType type() {
    return SqlType.DATE;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    long date = length == ISO_LENGTH ? parseIso(data, start) : NOT_ISO;
    ((LongVectorBuilder) out)
        .add(date != NOT_ISO ? date : DateTimeParser.date(Ascii.text(data, start, length)));
  }

  /** The date that ten bytes spell as {@code YYYY-MM-DD}, or {@link #NOT_ISO}. */
  static long parseIso(byte[] data, int start) {
    int year = (int) Ascii.digits(data, start, 4);
    int month = (int) Ascii.digits(data, start + 5, 2);
    int day = (int) Ascii.digits(data, start + 8, 2);
    return data[start + 4] == '-'
            && data[start + 7] == '-'
            && year > 0
            && Dates.exists(year, month, day)
        ? Dates.of(year, month, day)
        : NOT_ISO;
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    long date = ((LongVector) vector).values()[row];
    if (Dates.isFinite(date)) {
      putDay(date, out);
      putEra(date, out);
    } else {
      putInfinity(date, out);
    }
  }

  static void putDay(long date, ByteSink out) {
    long fields = Dates.fields(date);
    int year = Dates.year(fields);
    Ascii.putDigits(year > 0 ? year : 1 - year, 4, out);
    out.put('-');
    Ascii.putDigits(Dates.month(fields), 2, out);
    out.put('-');
    Ascii.putDigits(Dates.day(fields), 2, out);
  }

  static void putEra(long date, ByteSink out) {
    if (date < Dates.FIRST_AD) {
      out.put(" BC");
    }
  }

  static void putInfinity(long sign, ByteSink out) {
    out.put(sign < 0 ? "-infinity" : "infinity");
  }
}
