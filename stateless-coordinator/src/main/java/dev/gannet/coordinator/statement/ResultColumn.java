package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.core.type.SqlType;

/**
 * One column of a statement's result.
 *
 * @param tableOid the table or view whose column it plainly is, or 0
 * @param columnNumber its number there, from 1, or 0
 */
public record ResultColumn(String name, SqlType type, int tableOid, int columnNumber) {
  static ResultColumn text(String name) {
    return new ResultColumn(name, SqlType.TEXT, 0, 0);
  }

  static ResultColumn of(BoundQuery.Column column) {
    return new ResultColumn(column.name(), column.type(), column.tableOid(), column.columnNumber());
  }
}
