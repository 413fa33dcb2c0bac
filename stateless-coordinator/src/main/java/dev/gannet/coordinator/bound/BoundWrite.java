package dev.gannet.coordinator.bound;

import dev.gannet.core.plan.WriteRules;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of a statement's writes. All of them read the tables as they were before the statement. The
 * rows that one returns are kept until the statement ends, and read by scans of its id.
 *
 * @param id stands where a table's OID would; it is negative
 * @param name that of its WITH query, or empty if it is the statement itself
 * @param table null if it only keeps the rows of a volatile WITH query for several others to read
 * @param rows gives the columns that the rules describe
 * @param keys the unique indexes that its new rows may break
 */
public record BoundWrite(
    int id,
    String name,
    @Nullable Table table,
    BoundWrite.Access access,
    Relation rows,
    WriteRules rules,
    List<Index> keys) {
  /** What it does to its table, which decides whom it waits for. */
  public enum Access {
    /** It adds only rows that the statement spells out. */
    SMALL_APPEND,
    APPEND,
    UPDATE,
    UPSERT
  }

  public boolean isMain() {
    return name.isEmpty();
  }

  public boolean returnsRows() {
    return !rules.returned().isEmpty();
  }

  public BoundWrite named(String other) {
    return new BoundWrite(id, other, table, access, rows, rules, keys);
  }
}
