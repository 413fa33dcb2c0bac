package dev.gannet.core.vector;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Numeric;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a batch into the bytes of a frame and back. The bytes are never stored. */
public final class BatchCodec {
  private static final int LONGS = 0;
  private static final int DOUBLES = 1;
  private static final int TEXT = 2;
  private static final int DECIMAL64 = 3;
  private static final int DECIMAL128 = 4;
  private static final int INTERVALS = 5;
  private static final int OBJECTS = 6;
  private static final int CONSTANT = 7;
  private static final int DICTIONARY = 8;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

  private BatchCodec() {}

  public static byte[] encode(Batch batch, Scratch scratch) {
    ByteSink out = new ByteSink();
    out.extend(8 + batch.columns().length * (32 + 8 * batch.size()));
    out.truncate(0);
    window(out, 8).putInt(batch.size()).putInt(batch.columns().length);
    for (Vector column : batch.columns()) {
      Scratch.Mark mark = scratch.mark();
      write(column, out, scratch);
      scratch.release(mark);
    }
    return out.toArray();
  }

  /** The batch borrows from the scratch, and shares its text with the frame. */
  public static Batch decode(byte[] frame, Scratch scratch) {
    ByteBuffer in = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    int size = in.getInt();
    Vector[] columns = new Vector[in.getInt()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = read(in, size, scratch);
    }
    return new Batch(columns, size);
  }

  private static void write(Vector vector, ByteSink out, Scratch scratch) {
    int size = vector.size();
    switch (vector) {
      case ConstantVector constant -> {
        out.put(CONSTANT);
        write(constant.value().take(new int[1], 1, scratch), out, scratch);
      }
      case DictionaryVector coded when coded.dictionary().size() * 4L <= size -> {
        out.put(DICTIONARY);
        window(out, 4).putInt(coded.dictionary().size());
        write(coded.dictionary().entries(), out, scratch);
        writeInts(coded.codes(), size, out);
      }
      case DictionaryVector coded -> write(coded.flatten(scratch), out, scratch);
      case LongVector longs -> {
        writeHeader(LONGS, longs, out);
        window(out, 16).putLong(longs.min()).putLong(longs.max());
        writeNarrowed(longs.values(), size, width(longs.min(), longs.max()), out);
      }
      case DoubleVector doubles -> {
        writeHeader(DOUBLES, doubles, out);
        window(out, 8 * size).asDoubleBuffer().put(doubles.values(), 0, size);
      }
      case BytesVector text -> {
        writeHeader(TEXT, text, out);
        writeInts(text.lengths(), size, out);
        for (int i = 0; i < size; i++) {
          out.put(text.data(), text.starts()[i], text.lengths()[i]);
        }
      }
      case Decimal64Vector narrow -> {
        out.put(DECIMAL64);
        out.put(0);
        writeScales(narrow.scale(), narrow.displayScales(), size, out);
        write(narrow.unscaled(), out, scratch);
      }
      case Decimal128Vector wide -> {
        writeHeader(DECIMAL128, wide, out);
        writeScales(wide.scale(), wide.displayScales(), size, out);
        writeLongs(wide.high(), size, out);
        writeLongs(wide.low(), size, out);
      }
      case IntervalVector intervals -> {
        writeHeader(INTERVALS, intervals, out);
        writeInts(intervals.months(), size, out);
        writeInts(intervals.days(), size, out);
        writeLongs(intervals.micros(), size, out);
      }
      case ObjectVector objects -> {
        writeHeader(OBJECTS, objects, out);
        for (int i = 0; i < size; i++) {
          Numeric value = Objects.requireNonNullElse(objects.get(i), Numeric.NAN);
          byte[] unscaled = value.decimal().unscaledValue().toByteArray();
          window(out, 9)
              .put((byte) value.kind().ordinal())
              .putInt(value.decimal().scale())
              .putInt(unscaled.length);
          out.put(unscaled);
        }
      }
    }
  }

  private static Vector read(ByteBuffer in, int size, Scratch scratch) {
    int form = in.get();
    if (form == CONSTANT) {
      return new ConstantVector((FlatVector) read(in, 1, scratch), size);
    } else if (form == DICTIONARY) {
      Dictionary dictionary = new Dictionary((FlatVector) read(in, in.getInt(), Scratch.OWNED));
      return new DictionaryVector(dictionary, readInts(in, size, scratch), size);
    }
    boolean[] nulls = readNulls(in, size, scratch);
    return switch (form) {
      case LONGS -> {
        long min = in.getLong();
        long max = in.getLong();
        yield new LongVector(
            readNarrowed(in, size, width(min, max), scratch), nulls, size, min, max);
      }
      case DOUBLES -> {
        double[] values = scratch.doubles(size);
        advance(in, 8 * size).asDoubleBuffer().get(values, 0, size);
        yield new DoubleVector(values, nulls, size);
      }
      case TEXT -> readText(in, nulls, size, scratch);
      case DECIMAL64 -> {
        int scale = in.get();
        byte[] shown = readDisplayScales(in, size, scratch);
        yield new Decimal64Vector((LongVector) read(in, size, scratch), scale, shown);
      }
      case DECIMAL128 -> {
        int scale = in.get();
        byte[] shown = readDisplayScales(in, size, scratch);
        yield new Decimal128Vector(
            readLongs(in, size, scratch), readLongs(in, size, scratch), scale, shown, nulls, size);
      }
      case INTERVALS ->
          new IntervalVector(
              readInts(in, size, scratch),
              readInts(in, size, scratch),
              readLongs(in, size, scratch),
              nulls,
              size);
      case OBJECTS -> readObjects(in, nulls, size);
      default -> throw SqlError.internal("frame holds unknown vector form %d", form);
    };
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole frame.
  private static BytesVector readText(
      ByteBuffer in, boolean @Nullable [] nulls, int size, Scratch scratch) {
    int[] lengths = readInts(in, size, scratch);
    int[] starts = scratch.ints(size);
    int at = in.position();
    for (int i = 0; i < size; i++) {
      starts[i] = at;
      at += lengths[i];
    }
    in.position(at);
    return new BytesVector(in.array(), starts, lengths, nulls, size);
  }

  private static ObjectVector readObjects(ByteBuffer in, boolean @Nullable [] nulls, int size) {
    @Nullable Numeric[] values = new Numeric[size];
    for (int i = 0; i < size; i++) {
      Numeric.Kind kind = Numeric.Kind.values()[in.get()];
      int scale = in.getInt();
      byte[] unscaled = new byte[in.getInt()];
      in.get(unscaled);
      values[i] = new Numeric(kind, new BigDecimal(new BigInteger(unscaled), scale));
    }
    return new ObjectVector(values, nulls, size);
  }

  private static void writeHeader(int form, FlatVector vector, ByteSink out) {
    boolean[] nulls = vector.nulls();
    out.put(form);
    out.put(nulls == null ? 0 : 1);
    if (nulls != null) {
      int at = out.extend(vector.size());
      byte[] flags = out.array();
      for (int i = 0; i < vector.size(); i++) {
        flags[at + i] = (byte) (nulls[i] ? 1 : 0);
      }
    }
  }

  private static boolean @Nullable [] readNulls(ByteBuffer in, int size, Scratch scratch) {
    if (in.get() == 0) {
      return null;
    }
    boolean[] nulls = scratch.booleans(size);
    for (int i = 0; i < size; i++) {
      nulls[i] = in.get() != 0;
    }
    return nulls;
  }

  private static void writeScales(
      int scale, byte @Nullable [] displayScales, int size, ByteSink out) {
    out.put(scale);
    out.put(displayScales == null ? 0 : 1);
    if (displayScales != null) {
      out.put(displayScales, 0, size);
    }
  }

  private static byte @Nullable [] readDisplayScales(ByteBuffer in, int size, Scratch scratch) {
    if (in.get() == 0) {
      return null;
    }
    byte[] displayScales = scratch.bytes(size);
    in.get(displayScales, 0, size);
    return displayScales;
  }

  /** The bytes that hold every value within these bounds. */
  private static int width(long min, long max) {
    if (min == (short) min && max == (short) max) {
      return Short.BYTES;
    }
    return min == (int) min && max == (int) max ? Integer.BYTES : Long.BYTES;
  }

  private static void writeNarrowed(long[] values, int size, int width, ByteSink out) {
    if (width == Long.BYTES) {
      writeLongs(values, size, out);
      return;
    }
    int at = out.extend(width * size);
    byte[] bytes = out.array();
    if (width == Integer.BYTES) {
      for (int i = 0; i < size; i++) {
        INT.set(bytes, at + Integer.BYTES * i, (int) values[i]);
      }
    } else {
      for (int i = 0; i < size; i++) {
        SHORT.set(bytes, at + Short.BYTES * i, (short) values[i]);
      }
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole frame.
  private static long[] readNarrowed(ByteBuffer in, int size, int width, Scratch scratch) {
    if (width == Long.BYTES) {
      return readLongs(in, size, scratch);
    }
    long[] values = scratch.longs(size);
    byte[] bytes = in.array();
    int at = in.position();
    if (width == Integer.BYTES) {
      for (int i = 0; i < size; i++) {
        values[i] = (int) INT.get(bytes, at + Integer.BYTES * i);
      }
    } else {
      for (int i = 0; i < size; i++) {
        values[i] = (short) SHORT.get(bytes, at + Short.BYTES * i);
      }
    }
    in.position(at + width * size);
    return values;
  }

  private static void writeLongs(long[] values, int size, ByteSink out) {
    window(out, 8 * size).asLongBuffer().put(values, 0, size);
  }

  private static long[] readLongs(ByteBuffer in, int size, Scratch scratch) {
    long[] values = scratch.longs(size);
    advance(in, 8 * size).asLongBuffer().get(values, 0, size);
    return values;
  }

  private static void writeInts(int[] values, int size, ByteSink out) {
    window(out, 4 * size).asIntBuffer().put(values, 0, size);
  }

  private static int[] readInts(ByteBuffer in, int size, Scratch scratch) {
    int[] values = scratch.ints(size);
    advance(in, 4 * size).asIntBuffer().get(values, 0, size);
    return values;
  }

  private static ByteBuffer window(ByteSink out, int length) {
    return out.window(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The next {@code length} bytes, which {@code in} moves past. */
  private static ByteBuffer advance(ByteBuffer in, int length) {
    ByteBuffer part = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    in.position(in.position() + length);
    return part;
  }
}
