package dev.gannet.coordinator.bound;

import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A statement's query, ready to be optimized.
 *
 * @param relation gives one distinct variable for each column, in their order
 * @param parameterTypes those of the client's parameters, declared or inferred
 * @param sessionValues the parameters that follow the client's, which the session supplies anew for
 *     each execution
 * @param writes each after those whose rows it reads
 */
public record BoundQuery(
    Relation relation,
    List<Column> columns,
    List<SqlType> parameterTypes,
    List<SessionValue> sessionValues,
    List<BoundWrite> writes) {
  /** A query that only reads. */
  public BoundQuery(
      Relation relation,
      List<Column> columns,
      List<SqlType> parameterTypes,
      List<SessionValue> sessionValues) {
    this(relation, columns, parameterTypes, sessionValues, List.of());
  }

  /** The write that is the statement itself, whose RETURNING the relation is. */
  public Optional<BoundWrite> mainWrite() {
    return writes.isEmpty()
        ? Optional.empty()
        : Optional.of(writes.getLast()).filter(BoundWrite::isMain);
  }

  public boolean returnsRows() {
    return mainWrite().map(BoundWrite::returnsRows).orElse(true);
  }

  /** The statement's keyword. */
  public String command() {
    return mainWrite()
        .map(write -> write.rules().command().toUpperCase(Locale.ROOT))
        .orElse("SELECT");
  }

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
