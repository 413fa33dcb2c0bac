package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.expression.Form;
import dev.gannet.core.storage.RowAddress;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A variable for each of a table's columns.
 *
 * @param variables by column id
 */
record TableRow(Table table, Map<Integer, Variable> variables) {
  /** A reading of a table that gives each row's address too. */
  record Reading(TableRow row, Relation relation) {
    Variable file() {
      return row.get(RowAddress.FILE.id());
    }

    Variable position() {
      return row.get(RowAddress.POSITION.id());
    }

    /** After an outer join, whether there is a row. */
    Scalar isPresent() {
      return Scalars.not(Scalars.test(Form.IS_NULL, file()));
    }
  }

  /** Reads the files that the OID stands for as rows of a table. */
  static Reading read(Pass pass, Table table, int oid, String label) {
    List<StoredColumn> columns =
        Stream.concat(table.columns().stream(), RowAddress.COLUMNS.stream()).toList();
    Map<Integer, Variable> variables = new LinkedHashMap<>();
    columns.forEach(
        column ->
            variables.put(column.id(), pass.variable(label + "." + column.name(), column.type())));
    return new Reading(
        new TableRow(table, variables),
        new Relation.Scan(oid, table.name(), label, columns, List.copyOf(variables.values())));
  }

  Variable get(int column) {
    return requireNonNull(variables.get(column));
  }

  /** In the order of the table's columns. */
  List<Variable> values() {
    return table.columns().stream().map(column -> get(column.id())).toList();
  }

  /** The row as a FROM item. */
  Range named(String name) {
    return Range.of(
        name,
        table,
        table.columns().stream()
            .map(
                column ->
                    new Range.Field(
                        column.name(),
                        get(column.id()),
                        name + "." + column.name(),
                        table.oid(),
                        column.id()))
            .toList());
  }
}
