package dev.gannet.core.plan;

import dev.gannet.core.storage.Positions;
import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Map;

/**
 * Where one execution of a write node puts its rows.
 *
 * @param prefix starts the location of each file; the executor makes the rest unique
 * @param changedBefore by file id, the rows that an earlier part of the statement has changed
 */
public record WriteTarget(
    WriteRules rules, String prefix, Keeping keeping, Map<Long, Positions> changedBefore) {
  /** What the new files are for, which decides how large one may be and still be inline. */
  public enum Keeping {
    /** Part of a table: inline if the metadata store should hold them. */
    TABLE,
    /** Part of a table, and in the object store however small. */
    OBJECTS,
    /** Read by the rest of the statement, and never committed. */
    STATEMENT
  }

  /** Inserts rows that only NOT NULL restricts. */
  public static WriteTarget inserting(
      String table, List<StoredColumn> columns, String prefix, Keeping keeping) {
    return new WriteTarget(WriteRules.inserting(table, columns), prefix, keeping, Map.of());
  }
}
