package dev.gannet.core.storage;

import dev.gannet.core.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * What is certain about a column in some rows. A bound need not be one of the values, and is {@code
 * null} when unknown or when every row is NULL.
 */
public record ColumnBounds(long rows, long nulls, @Nullable Object min, @Nullable Object max) {

  /** Those of rows that all have one value. */
  public static ColumnBounds ofConstant(long rows, SqlType type, @Nullable Object value) {
    Object bound = type.needsKey() ? null : value;
    return new ColumnBounds(rows, value == null ? rows : 0, bound, bound);
  }
}
