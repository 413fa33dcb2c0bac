package dev.gannet.core.storage;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.Representation;
import dev.gannet.core.vector.ByteSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;

/** The single values within {@link InlineRows}. Integers are zigzag varints. */
final class InlineValues {
  /** A numeric's kind is stored as its place in this list. */
  private static final List<Numeric.Kind> KINDS =
      List.of(
          Numeric.Kind.FINITE,
          Numeric.Kind.NAN,
          Numeric.Kind.INFINITY,
          Numeric.Kind.MINUS_INFINITY);

  private InlineValues() {}

  static void put(ByteSink out, Object value) {
    switch (value) {
      case Long number -> putNumber(out, number);
      case Double number -> out.window(Double.BYTES).putDouble(number);
      case Bytes bytes -> putBytes(out, bytes.array());
      case Numeric(Numeric.Kind kind, BigDecimal decimal) -> {
        out.put(KINDS.indexOf(kind));
        putBytes(out, decimal.unscaledValue().toByteArray());
        putNumber(out, decimal.scale());
      }
      case Interval(int months, int days, long micros) -> {
        putNumber(out, months);
        putNumber(out, days);
        putNumber(out, micros);
      }
      default -> throw SqlError.internal("not a SQL value: %s", value.getClass());
    }
  }

  static Object get(ByteBuffer in, Representation representation) {
    return switch (representation) {
      case LONG -> getNumber(in);
      case DOUBLE -> in.getDouble();
      case BYTES -> Bytes.wrap(getBytes(in));
      case NUMERIC ->
          new Numeric(
              KINDS.get(in.get()), new BigDecimal(new BigInteger(getBytes(in)), getCount(in)));
      case INTERVAL -> new Interval(getCount(in), getCount(in), getNumber(in));
    };
  }

  static void putNumber(ByteSink out, long number) {
    long rest = (number << 1) ^ (number >> 63);
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      out.put((int) rest | 0x80);
    }
    out.put((int) rest);
  }

  static int getCount(ByteBuffer in) {
    return Math.toIntExact(getNumber(in));
  }

  private static long getNumber(ByteBuffer in) {
    long zigzag = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      zigzag |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
  }

  static void putBytes(ByteSink out, byte[] bytes) {
    putNumber(out, bytes.length);
    out.put(bytes);
  }

  static byte[] getBytes(ByteBuffer in) {
    byte[] bytes = new byte[getCount(in)];
    in.get(bytes);
    return bytes;
  }
}
