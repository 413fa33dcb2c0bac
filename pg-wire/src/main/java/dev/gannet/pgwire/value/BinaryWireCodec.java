package dev.gannet.pgwire.value;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Times;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.datetime.Zone;
import java.nio.ByteBuffer;

/** The binary format: big-endian numbers, and text as it is. */
final class BinaryWireCodec implements WireCodec {
  private static final int JSON_VERSION = 1;

  private final TypeKind kind;
  private final TextWireCodec text;

  BinaryWireCodec(SqlType type) {
    kind = type.kind();
    text = new TextWireCodec(type, Zone.UTC);
  }

  @Override
  public void write(FlatVector vector, int row, ByteSink out) {
    switch (vector) {
      case LongVector longs when kind == TypeKind.TIMETZ -> {
        put(Times.local(longs.values()[row]), Long.BYTES, out);
        put(-Times.offset(longs.values()[row]), Integer.BYTES, out);
      }
      case LongVector longs -> put(longs.values()[row], kind.wireLength(), out);
      case DoubleVector doubles -> put(bits(doubles.values()[row]), kind.wireLength(), out);
      case BytesVector bytes -> writeBytes(bytes, row, out);
      case IntervalVector intervals -> {
        put(intervals.micros()[row], Long.BYTES, out);
        put(intervals.days()[row], Integer.BYTES, out);
        put(intervals.months()[row], Integer.BYTES, out);
      }
      case Decimal64Vector _, Decimal128Vector _, ObjectVector _ ->
          BinaryNumeric.write(vector, row, out);
    }
  }

  private void writeBytes(BytesVector bytes, int row, ByteSink out) {
    switch (kind) {
      case BYTEA, UUID -> out.put(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
      case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE ->
          out.put(bytes.data(), bytes.starts()[row], Integer.BYTES);
      case CHAR -> out.put(bytes.lengths()[row] == 0 ? 0 : bytes.data()[bytes.starts()[row]]);
      case JSONB, JSONPATH -> {
        out.put(JSON_VERSION);
        text.write(bytes, row, out);
      }
      default -> text.write(bytes, row, out);
    }
  }

  private long bits(double value) {
    return kind == TypeKind.FLOAT4
        ? Float.floatToIntBits((float) value)
        : Double.doubleToLongBits(value);
  }

  static void put(long value, int width, ByteSink out) {
    int start = out.extend(width);
    for (int i = 0; i < width; i++) {
      out.array()[start + i] = (byte) (value >> (Byte.SIZE * (width - 1 - i)));
    }
  }

  @Override
  public Object read(byte[] data, int start, int length) {
    ByteBuffer in = ByteBuffer.wrap(data, start, length);
    if (kind.wireLength() > 0 && kind != TypeKind.NAME && kind != TypeKind.ENUM) {
      requireRemaining(in, kind.wireLength());
    }
    return switch (kind) {
      case BOOL -> in.get() != 0 ? 1L : 0L;
      case INT2 -> (long) in.getShort();
      case INT4 -> (long) in.getInt();
      case INT8 -> in.getLong();
      case FLOAT4 -> (double) in.getFloat();
      case FLOAT8 -> in.getDouble();
      case NUMERIC -> BinaryNumeric.read(in);
      case OID -> Integer.toUnsignedLong(in.getInt());
      case BYTEA, UUID -> Bytes.copyOf(data, start, length);
      case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE ->
          ObjectReference.unnamed(Integer.toUnsignedLong(in.getInt())).toBytes();
      case CHAR -> Bytes.copyOf(data, start, data[start] == 0 ? 0 : 1);
      case JSONB, JSONPATH -> {
        if (length == 0 || data[start] != JSON_VERSION) {
          throw SqlError.of(
              SqlState.INVALID_BINARY_REPRESENTATION,
              "unsupported %s version number",
              kind.catalogName());
        }
        yield text.read(data, start + 1, length - 1);
      }
      case TIME -> Times.checked(in.getLong());
      case TIMETZ -> zonedTime(in);
      case DATE -> {
        long date = in.getInt();
        yield Dates.isFinite(date) ? Dates.checked(date) : date;
      }
      case TIMESTAMP, TIMESTAMPTZ -> {
        long timestamp = in.getLong();
        yield Timestamps.isFinite(timestamp) ? Timestamps.checked(timestamp) : timestamp;
      }
      case INTERVAL -> {
        long micros = in.getLong();
        int days = in.getInt();
        yield new Interval(in.getInt(), days, micros);
      }
      default -> text.read(data, start, length);
    };
  }

  private static long zonedTime(ByteBuffer in) {
    long time = Times.checked(in.getLong());
    long west = in.getInt();
    if (Math.abs(west) >= Times.OFFSET_LIMIT) {
      throw SqlError.of(
          SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
    }
    return Times.zoned(time, (int) -west);
  }

  /** Requires exactly this many bytes to be left. */
  static void requireRemaining(ByteBuffer in, int length) {
    if (in.remaining() < length) {
      throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "insufficient data left in message");
    } else if (in.remaining() > length) {
      throw SqlError.of(SqlState.INVALID_BINARY_REPRESENTATION, "incorrect binary data format");
    }
  }
}
