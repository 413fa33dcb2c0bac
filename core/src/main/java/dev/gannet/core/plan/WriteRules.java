package dev.gannet.core.plan;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;

/**
 * What a write node does with its input, whose columns are in this order: a new row; if there are
 * checks, the index of the first that the row fails, or NULL; if rows are addressed, an {@link
 * Action}'s ordinal and the old row's file id and position; for each arbiter, whether it covers the
 * row, and the row's key; and the values to return.
 *
 * @param command its name in plans, such as {@code Update}
 * @param addsRows whether there are new rows; a table may take them and have no columns
 * @param columns of the new row
 * @param checks the names of the table's CHECK constraints
 * @param arbiters the number of key columns of each unique index that ON CONFLICT watches. Of the
 *     rows to insert that share a key, only the first may be.
 * @param returned none if nothing is returned
 */
public record WriteRules(
    String command,
    String table,
    boolean addsRows,
    List<StoredColumn> columns,
    List<String> checks,
    Addressing addressing,
    List<Integer> arbiters,
    List<StoredColumn> returned) {

  /** Whether input rows name old rows, and what it means if two are for the same row. */
  public enum Addressing {
    /** Every row is inserted. */
    NONE,
    /** The plan gives no address twice. */
    DISTINCT,
    /** One of the input rows takes effect, and the others are ignored. */
    FIRST_WINS,
    /** A second is MERGE's cardinality error. */
    MERGE,
    /** A second is ON CONFLICT's cardinality error. */
    UPSERT;

    /** Whether all rows with one address must reach one executor. */
    public boolean mayRepeat() {
      return this != NONE && this != DISTINCT;
    }
  }

  /** What becomes of one addressed row. */
  public enum Action {
    INSERT,
    UPDATE,
    DELETE,
    /** ON CONFLICT leaves the old row as it is. */
    SKIP
  }

  /** Inserts rows that only NOT NULL restricts. */
  public static WriteRules inserting(String table, List<StoredColumn> columns) {
    return new WriteRules(
        "Insert", table, true, columns, List.of(), Addressing.NONE, List.of(), List.of());
  }

  public int failedCheckColumn() {
    return columns.size();
  }

  public int actionColumn() {
    return failedCheckColumn() + (checks.isEmpty() ? 0 : 1);
  }

  public int fileColumn() {
    return actionColumn() + 1;
  }

  public int positionColumn() {
    return actionColumn() + 2;
  }

  /** The first of an arbiter's columns. Past the last arbiter come the values to return. */
  public int arbiterColumn(int arbiter) {
    int column = addressing == Addressing.NONE ? actionColumn() : positionColumn() + 1;
    for (int keys : arbiters.subList(0, arbiter)) {
      column += 1 + keys;
    }
    return column;
  }

  public int firstReturnedColumn() {
    return arbiterColumn(arbiters.size());
  }
}
