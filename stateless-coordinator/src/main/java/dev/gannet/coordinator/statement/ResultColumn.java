package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Optional;

/**
 * One column of a statement's result. Unless it plainly is a column of a table, its origin is 0.
 */
public record ResultColumn(String name, SqlType type, int tableOid, int columnNumber) {
  /** Whether two results have the same names and types, wherever they come from. */
  static boolean alike(Optional<List<ResultColumn>> one, Optional<List<ResultColumn>> other) {
    return one.map(ResultColumn::withoutOrigins).equals(other.map(ResultColumn::withoutOrigins));
  }

  private static List<ResultColumn> withoutOrigins(List<ResultColumn> columns) {
    return columns.stream()
        .map(column -> new ResultColumn(column.name, column.type, 0, 0))
        .toList();
  }

  static ResultColumn text(String name) {
    return new ResultColumn(name, SqlType.TEXT, 0, 0);
  }

  static ResultColumn of(BoundQuery.Column column) {
    return new ResultColumn(column.name(), column.type(), column.tableOid(), column.columnNumber());
  }
}
