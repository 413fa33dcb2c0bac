package dev.gannet.core.type;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array. Its bytes are its {@link Items}, then its number of dimensions, their lengths and their
 * lower bounds, which is the order in which PostgreSQL compares them, and last that number again,
 * so that the shape can be read from the end.
 *
 * @param elements in row-major order, each of the class that its representation names
 * @param dimensions none if it is empty
 */
public record ArrayValue(List<@Nullable Object> elements, List<Dimension> dimensions)
    implements Encoded {
  public static final int MAX_DIMENSIONS = 6;

  /** PostgreSQL's limit. */
  public static final int MAX_ELEMENTS = 134_217_727;

  public static final ArrayValue EMPTY = new ArrayValue(List.of(), List.of());

  /** The subscripts from {@code lower} on. */
  public record Dimension(int lower, int length) {
    public Dimension {
      if ((long) lower + length > Integer.MAX_VALUE) {
        throw SqlError.of(
            SqlState.PROGRAM_LIMIT_EXCEEDED, "array lower bound is too large: %d", lower);
      }
    }

    public int upper() {
      return lower + length - 1;
    }
  }

  public ArrayValue(List<@Nullable Object> elements, List<Dimension> dimensions) {
    checkDimensions(dimensions.size());
    this.elements = elements;
    this.dimensions = elements.isEmpty() ? List.of() : dimensions;
  }

  public static void checkDimensions(int count) {
    if (count > MAX_DIMENSIONS) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "number of array dimensions (%d) exceeds the maximum allowed (%d)",
          count,
          MAX_DIMENSIONS);
    }
  }

  /** The number of elements in a shape, which must be within the limit. */
  public static int size(List<Dimension> dimensions) {
    long size = dimensions.isEmpty() ? 0 : 1;
    for (Dimension dimension : dimensions) {
      size *= dimension.length();
      if (size < 0 || size > MAX_ELEMENTS) {
        throw tooLarge();
      }
    }
    return (int) size;
  }

  public static SqlError tooLarge() {
    return SqlError.of(
        SqlState.PROGRAM_LIMIT_EXCEEDED,
        "array size exceeds the maximum allowed (%d)",
        MAX_ELEMENTS);
  }

  /** One dimension, from subscript 1. */
  public static ArrayValue of(List<? extends @Nullable Object> elements) {
    return startingAt(1, elements);
  }

  public static ArrayValue startingAt(int lower, List<? extends @Nullable Object> elements) {
    return new ArrayValue(
        Collections.<@Nullable Object>unmodifiableList(elements),
        List.of(new Dimension(lower, elements.size())));
  }

  public static ArrayValue read(Bytes bytes) {
    return read(bytes.array(), 0, bytes.length());
  }

  public static ArrayValue read(byte[] data, int start, int length) {
    return new ArrayValue(Items.list(data, start), shape(data, start + length));
  }

  /** The dimensions of the array whose bytes end at a place. */
  public static List<Dimension> shape(byte[] data, int end) {
    List<Dimension> dimensions = new ArrayList<>();
    for (int i = 0; i < rank(data, end); i++) {
      dimensions.add(new Dimension(lower(data, end, i), length(data, end, i)));
    }
    return dimensions;
  }

  /** The number of dimensions of the array whose bytes end at a place. */
  public static int rank(byte[] data, int end) {
    return data[end - 1];
  }

  public static int length(byte[] data, int end, int dimension) {
    return integer(data, end - 1 - Integer.BYTES * (2 * rank(data, end) - dimension));
  }

  public static int lower(byte[] data, int end, int dimension) {
    return integer(data, end - 1 - Integer.BYTES * (rank(data, end) - dimension));
  }

  /** Where the {@link Items#END} is. */
  public static int endOfItems(byte[] data, int end) {
    return end - 3 - 2 * Integer.BYTES * rank(data, end);
  }

  private static int integer(byte[] data, int at) {
    return (data[at] << 24
            | (data[at + 1] & 0xff) << 16
            | (data[at + 2] & 0xff) << 8
            | (data[at + 3] & 0xff))
        ^ Integer.MIN_VALUE;
  }

  @Override
  public void write(ByteSink out) {
    elements.forEach(element -> Items.put(element, out));
    finish(dimensions, out);
  }

  /** Ends an array of one dimension, from subscript 1, whose items have been written. */
  public static void finish(int count, ByteSink out) {
    finish(count == 0 ? List.of() : List.of(new Dimension(1, count)), out);
  }

  /** Ends an array whose items have been written. An empty one must have no dimension. */
  public static void finish(List<Dimension> dimensions, ByteSink out) {
    ByteBuffer shape = out.window(3 + 2 * Integer.BYTES * dimensions.size());
    shape.put(Items.END).put((byte) dimensions.size());
    dimensions.forEach(dimension -> shape.putInt(dimension.length() ^ Integer.MIN_VALUE));
    dimensions.forEach(dimension -> shape.putInt(dimension.lower() ^ Integer.MIN_VALUE));
    shape.put((byte) dimensions.size());
  }
}
