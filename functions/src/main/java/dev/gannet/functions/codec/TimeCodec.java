package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Times;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;

/** Times of day, with or without a zone. */
record TimeCodec(SqlType type, Zone zone) implements TextCodec {
  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    long time = DateTimeParser.time(Ascii.text(data, start, length), type.kind(), zone);
    ((LongVectorBuilder) out)
        .add(
            type.kind() == TypeKind.TIME
                ? Timestamps.fit(time, type.modifier())
                : Times.fitZoned(time, type.modifier()));
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    long time = ((LongVector) vector).values()[row];
    if (type.kind() == TypeKind.TIME) {
      TimestampCodec.putTime(time, out);
    } else {
      TimestampCodec.putTime(Times.local(time), out);
      putOffset(Times.offset(time), out);
    }
  }

  static void putOffset(int offset, ByteSink out) {
    out.put(offset < 0 ? '-' : '+');
    Ascii.putDigits(offset / 3600, 2, out);
    if (offset % 3600 != 0) {
      out.put(':');
      Ascii.putDigits(offset / 60 % 60, 2, out);
    }
    if (offset % 60 != 0) {
      out.put(':');
      Ascii.putDigits(offset % 60, 2, out);
    }
  }
}
