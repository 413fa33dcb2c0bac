package dev.gannet.core.vector;

import org.jspecify.annotations.Nullable;

/** The values of one column in some rows. It knows their representation, not their SQL type. */
public sealed interface Vector permits FlatVector, ConstantVector, DictionaryVector {
  int size();

  /** False only when no row is NULL. */
  boolean mayHaveNulls();

  boolean isNull(int row);

  /** One value as an object. Not for hot paths. */
  @Nullable Object get(int row);

  FlatVector flatten(Scratch scratch);

  /** The rows at the first {@code count} positions of a selection vector, which may repeat. */
  Vector take(int[] rows, int count, Scratch scratch);
}
