package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.core.type.SqlType;

/** One column of a statement's result. */
public record ResultColumn(String name, SqlType type) {
  static ResultColumn text(String name) {
    return new ResultColumn(name, SqlType.TEXT);
  }

  static ResultColumn of(BoundQuery.Column column) {
    return new ResultColumn(column.name(), column.type());
  }
}
