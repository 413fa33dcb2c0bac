package dev.gannet.core.storage;

import dev.gannet.core.type.SqlType;
import java.util.List;

/**
 * The hidden columns that name a row of one version of a table. A scan gives them as it does stored
 * columns, whose ids are positive.
 */
public final class RowAddress {
  public static final StoredColumn FILE = new StoredColumn(-1, "file_id", SqlType.INT8, true);

  /** From 0, counting deleted rows too. */
  public static final StoredColumn POSITION = new StoredColumn(-2, "position", SqlType.INT8, true);

  public static final List<StoredColumn> COLUMNS = List.of(FILE, POSITION);

  private RowAddress() {}

  public static boolean isPart(StoredColumn column) {
    return column.id() < 0;
  }
}
