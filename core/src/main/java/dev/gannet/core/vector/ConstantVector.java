package dev.gannet.core.vector;

import dev.gannet.core.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One value in every row.
 *
 * @param value a vector whose first row is that value
 */
public record ConstantVector(FlatVector value, int size) implements Vector {
  public static ConstantVector of(SqlType type, @Nullable Object value, int size) {
    VectorBuilder builder = VectorBuilder.of(type);
    builder.addValue(value);
    return new ConstantVector(builder.build(), size);
  }

  @Override
  public boolean mayHaveNulls() {
    return value.isNull(0);
  }

  @Override
  public boolean isNull(int row) {
    return value.isNull(0);
  }

  @Override
  public @Nullable Object get(int row) {
    return value.get(0);
  }

  @Override
  public FlatVector flatten(Scratch scratch) {
    int[] rows = scratch.ints(size);
    Arrays.fill(rows, 0, size, 0);
    return value.take(rows, size, scratch);
  }

  @Override
  public ConstantVector take(int[] rows, int count, Scratch scratch) {
    return new ConstantVector(value, count);
  }
}
