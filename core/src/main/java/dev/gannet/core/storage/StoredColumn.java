package dev.gannet.core.storage;

import dev.gannet.core.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table. Files know it by its id, which is never reused; the name is a label.
 *
 * @param missing its value in the rows of files that were written before it was added
 */
public record StoredColumn(
    int id, String name, SqlType type, boolean notNull, @Nullable Object missing) {
  public StoredColumn(int id, String name, SqlType type, boolean notNull) {
    this(id, name, type, notNull, null);
  }

  public StoredColumn withName(String other) {
    return new StoredColumn(id, other, type, notNull, missing);
  }

  public StoredColumn withNotNull(boolean other) {
    return new StoredColumn(id, name, type, other, missing);
  }
}
