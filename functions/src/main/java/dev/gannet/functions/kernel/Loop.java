package dev.gannet.functions.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Encoded;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** A generated loop. It is public because its classes live in the packages of their methods. */
public interface Loop {
  /**
   * Calls the method on each row that is not NULL.
   *
   * @param arguments a constant one has its value in its first row
   * @param output a {@code long[]} or {@code double[]} for a primitive result, else a builder
   */
  void run(FlatVector[] arguments, boolean @Nullable [] nulls, int rows, Object output);

  /** Reads a {@code String} argument. */
  static String string(FlatVector vector, int row) {
    BytesVector text = (BytesVector) vector;
    return new String(text.data(), text.starts()[row], text.lengths()[row], UTF_8);
  }

  /** Stores a result that is an object. */
  static void add(VectorBuilder output, @Nullable Object value) {
    if (value instanceof Encoded encoded) {
      BytesVectorBuilder bytes = (BytesVectorBuilder) output;
      encoded.write(bytes.buffer());
      bytes.closeValue();
    } else {
      output.addValue(
          value instanceof String text
              ? Bytes.of(text)
              : value instanceof Boolean truth ? Long.valueOf(truth ? 1 : 0) : value);
    }
  }

  /** Stores a result that the method wrote to the builder's buffer. */
  static void close(BytesVectorBuilder output, boolean hasValue) {
    if (hasValue) {
      output.closeValue();
    } else {
      output.addNull();
    }
  }
}
