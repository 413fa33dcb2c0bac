package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import java.util.List;

/** A bound query: a relation that gives exactly the variables of its columns. */
record Output(Relation relation, List<Item> columns) {
  /**
   * One column.
   *
   * @param operand the variable; or a literal or parameter that the reader of this query is to give
   *     a type, and to compute in place of the variable
   */
  record Item(String name, Variable variable, Operand operand, int tableOid, int columnNumber) {
    Item named(String other) {
      return new Item(other, variable, operand, tableOid, columnNumber);
    }

    /** The same column, from a relation that gives it as another variable. */
    Item as(Variable other) {
      return new Item(name, other, operand.with(other), tableOid, columnNumber);
    }
  }

  Output with(Relation other) {
    return new Output(other, columns);
  }

  Output firstColumns(int count) {
    Output first = new Output(relation, columns.subList(0, count));
    return first.with(Relations.keep(relation, first.variables()));
  }

  List<Variable> variables() {
    return columns.stream().map(Item::variable).toList();
  }
}
