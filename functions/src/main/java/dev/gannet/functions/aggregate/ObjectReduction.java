package dev.gannet.functions.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Combines values one object at a time, for the forms that are rare. */
final class ObjectReduction<T> extends Reduction {
  /** A reference to a typical numeric and the objects behind it. */
  static final int BYTES_PER_GROUP = 144;

  private final SqlType type;
  private final Class<T> valueClass;
  private final BinaryOperator<T> combine;
  private @Nullable Object[] results = {};

  ObjectReduction(SqlType type, Class<T> valueClass, BinaryOperator<T> combine) {
    this.type = type;
    this.valueClass = valueClass;
    this.combine = combine;
  }

  /** Keeps the least or the greatest. As in PostgreSQL, the later of two that tie wins. */
  static <T extends Comparable<T>> ObjectReduction<T> extreme(
      SqlType type, Class<T> valueClass, Extreme extreme) {
    return new ObjectReduction<>(
        type, valueClass, (best, next) -> extreme.prefers(best.compareTo(next)) ? best : next);
  }

  @Override
  void grow(int from, int to) {
    results = Arrays.copyOf(results, to);
  }

  @Override
  void reduce(int[] groups, FlatVector values, Scratch scratch) {
    for (int i = 0; i < values.size(); i++) {
      T value = valueClass.cast(requireNonNull(values.get(i)));
      Object before = results[groups[i]];
      results[groups[i]] = before == null ? value : combine.apply(valueClass.cast(before), value);
    }
  }

  @Override
  public FlatVector result(int[] groups, int count, Scratch scratch) {
    VectorBuilder vector = VectorBuilder.of(type);
    for (int i = 0; i < count; i++) {
      vector.addValue(results[groups[i]]);
    }
    return vector.build();
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_GROUP * capacity();
  }
}
