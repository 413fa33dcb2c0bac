package dev.gannet.deploy.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression can read.
 *
 * @param own the columns of its own query level
 * @param outer those of the levels around it
 * @param tables the tables and WITH queries
 */
record Names(List<Names.Value> own, List<Names.Value> outer, List<Names.Table> tables) {
  /**
   * A column; or a grouped expression, an aggregate or a window call.
   *
   * @param isColumn whether a subquery may read it
   */
  record Value(String sql, Type type, boolean isColumn) {}

  record Table(String name, List<Value> columns) {}

  /** What a subquery sees. */
  Names nested() {
    return new Names(
        List.of(),
        Stream.concat(own.stream().filter(Value::isColumn), outer.stream()).toList(),
        tables);
  }

  Names with(List<Value> columns) {
    return new Names(columns, outer, tables);
  }

  Names and(List<Value> more) {
    return with(Stream.concat(own.stream(), more.stream()).toList());
  }

  Names and(Table table) {
    return new Names(
        own, outer, Stream.concat(tables.stream(), Stream.of(table, table, table)).toList());
  }

  Names withoutOuter() {
    return new Names(own, List.of(), tables);
  }
}
