package dev.gannet.formats.parquet.page;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import org.apache.parquet.format.Type;

/**
 * One of Parquet's storage types.
 *
 * @param width the bytes of a value, or 0 where that varies
 */
public record PhysicalType(Type kind, int width) {
  public static final PhysicalType BOOLEAN = new PhysicalType(Type.BOOLEAN, 1);
  public static final PhysicalType INT32 = new PhysicalType(Type.INT32, 4);
  public static final PhysicalType INT64 = new PhysicalType(Type.INT64, 8);
  public static final PhysicalType FLOAT = new PhysicalType(Type.FLOAT, 4);
  public static final PhysicalType DOUBLE = new PhysicalType(Type.DOUBLE, 8);
  public static final PhysicalType BYTE_ARRAY = new PhysicalType(Type.BYTE_ARRAY, 0);

  public static PhysicalType fixed(int width) {
    return new PhysicalType(Type.FIXED_LEN_BYTE_ARRAY, width);
  }

  /** Whether values are held in a {@code BytesVector}. */
  public boolean isBinary() {
    return kind == Type.BYTE_ARRAY || kind == Type.FIXED_LEN_BYTE_ARRAY;
  }

  boolean isInteger() {
    return kind == Type.INT32 || kind == Type.INT64;
  }

  /** A vector's first value, as the footer holds a bound. */
  public Bytes toStatistic(FlatVector stored) {
    if (stored instanceof BytesVector binary) {
      return requireNonNull(binary.get(0));
    }
    ByteSink bytes = new ByteSink();
    PlainEncoding.write(this, stored, 0, 1, bytes);
    return Bytes.wrap(bytes.toArray());
  }

  public FlatVector fromStatistic(Bytes bound) {
    MalformedFile.unless(width == 0 || width == bound.length(), "A bound has the wrong length.");
    if (isBinary()) {
      return new BytesVector(bound.array(), new int[1], new int[] {bound.length()}, null, 1);
    }
    long[] value = new long[1];
    PlainEncoding.readWords(this, new ByteCursor(bound.array(), 0, width), value, 0, 1);
    return new LongVector(value, null, 1);
  }
}
