package dev.gannet.core.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the items of arrays and rows: a tag for the representation, then the value.
 * Items of one type compare as bytes in SQL's order, with NULL last, if their values do and are
 * integers or bytes. So most arrays and rows are sorted, grouped and joined as they are.
 */
public final class Items {
  /** Follows the last item. It is below every tag, so a prefix sorts first. */
  public static final byte END = 0;

  /** The size of an item that is an integer or a float. */
  public static final int WORD_ITEM = 1 + Long.BYTES;

  private static final byte LONG = 2;
  private static final byte DOUBLE = 3;
  private static final byte BYTES = 4;
  private static final byte NUMERIC = 5;
  private static final byte INTERVAL = 6;
  private static final byte NULL = 0x7f;

  /** Comes before a byte of 0 or 1, which is then raised by one. */
  private static final byte ESCAPE = 1;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Items() {}

  /** Writes a value of the class that its representation names, or NULL. */
  public static void put(@Nullable Object value, ByteSink out) {
    switch (value) {
      case null -> out.put(NULL);
      case Long number -> putLong(number, out);
      case Double number -> putWord(DOUBLE, ordered(Double.doubleToLongBits(number)), out);
      case Bytes bytes -> putBytes(bytes.array(), 0, bytes.length(), out);
      case Numeric number -> {
        out.put(NUMERIC);
        out.put(number.toString());
        out.put(END);
      }
      case Interval span -> {
        out.put(INTERVAL);
        out.window(2 * Long.BYTES).putInt(span.months()).putInt(span.days()).putLong(span.micros());
      }
      default -> throw SqlError.internal("not a SQL value: %s", value.getClass());
    }
  }

  /** Writes one row of a vector. */
  public static void put(FlatVector values, int row, ByteSink out) {
    if (values.isNull(row)) {
      out.put(NULL);
    } else if (values instanceof LongVector longs) {
      putLong(longs.values()[row], out);
    } else if (values instanceof BytesVector bytes) {
      putBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row], out);
    } else {
      put(values.get(row), out);
    }
  }

  public static void putLong(long value, ByteSink out) {
    putWord(LONG, value, out);
  }

  private static void putWord(byte tag, long value, ByteSink out) {
    int at = out.extend(WORD_ITEM);
    out.array()[at] = tag;
    WORDS.set(out.array(), at + 1, value ^ Long.MIN_VALUE);
  }

  public static void putBytes(byte[] data, int start, int length, ByteSink out) {
    out.put(BYTES);
    int from = start;
    for (int i = start; i < start + length; i++) {
      if ((data[i] & 0xfe) == 0) {
        out.put(data, from, i - from);
        out.put(ESCAPE);
        out.put(data[i] + 1);
        from = i + 1;
      }
    }
    out.put(data, from, start + length - from);
    out.put(END);
  }

  /** Turns a double's bits into an integer in the same order, and back. */
  private static long ordered(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  public static boolean isNull(byte[] data, int at) {
    return data[at] == NULL;
  }

  /** Whether the item at a place takes {@link #WORD_ITEM} bytes, as all of its type do. */
  public static boolean isWord(byte[] data, int at) {
    return data[at] == LONG || data[at] == DOUBLE;
  }

  /** Where the item after this one starts. */
  public static int next(byte[] data, int at) {
    return switch (data[at]) {
      case NULL -> at + 1;
      case LONG, DOUBLE -> at + WORD_ITEM;
      case INTERVAL -> at + 1 + 2 * Long.BYTES;
      default -> {
        int end = at + 1;
        while (data[end] != END) {
          end++;
        }
        yield end + 1;
      }
    };
  }

  public static @Nullable Object get(byte[] data, int at) {
    return switch (data[at]) {
      case NULL -> null;
      case LONG -> Long.valueOf(word(data, at));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(ordered(word(data, at))));
      case NUMERIC -> Numeric.parse(new String(data, at + 1, next(data, at) - at - 2, UTF_8));
      case INTERVAL -> {
        ByteBuffer in = ByteBuffer.wrap(data, at + 1, 2 * Long.BYTES);
        yield new Interval(in.getInt(), in.getInt(), in.getLong());
      }
      default -> {
        ByteSink out = new ByteSink();
        unescape(data, at, out);
        yield Bytes.wrap(out.toArray());
      }
    };
  }

  /** Adds the item at a place to a builder for its type. */
  public static void addTo(VectorBuilder out, byte[] data, int at) {
    if (data[at] == LONG) {
      ((LongVectorBuilder) out).add(word(data, at));
    } else if (data[at] == BYTES) {
      BytesVectorBuilder bytes = (BytesVectorBuilder) out;
      unescape(data, at, bytes.buffer());
      bytes.closeValue();
    } else {
      out.addValue(get(data, at));
    }
  }

  /** The items from a place up to the {@link #END}. */
  public static List<@Nullable Object> list(byte[] data, int start) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int at = start; data[at] != END; at = next(data, at)) {
      values.add(get(data, at));
    }
    return values;
  }

  private static long word(byte[] data, int at) {
    return (long) WORDS.get(data, at + 1) ^ Long.MIN_VALUE;
  }

  private static void unescape(byte[] data, int at, ByteSink out) {
    int from = at + 1;
    int end = from;
    for (; data[end] != END; end++) {
      if (data[end] == ESCAPE) {
        out.put(data, from, end - from);
        out.put(data[++end] - 1);
        from = end + 1;
      }
    }
    out.put(data, from, end - from);
  }
}
