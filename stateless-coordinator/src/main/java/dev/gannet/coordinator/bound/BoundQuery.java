package dev.gannet.coordinator.bound;

import dev.gannet.core.type.SqlType;
import java.util.List;

/**
 * A statement's query, ready to be optimized.
 *
 * @param relation gives one distinct variable for each column, in their order
 * @param parameterTypes those of the client's parameters, declared or inferred
 * @param sessionValues the parameters that follow the client's, which the session supplies anew for
 *     each execution
 */
public record BoundQuery(
    Relation relation,
    List<Column> columns,
    List<SqlType> parameterTypes,
    List<SessionValue> sessionValues) {

  /**
   * One column of the result.
   *
   * @param tableOid the table or view whose column it plainly is, or 0
   * @param columnNumber its number there, from 1, or 0
   */
  public record Column(String name, Variable variable, int tableOid, int columnNumber) {
    public SqlType type() {
      return variable.type();
    }
  }
}
