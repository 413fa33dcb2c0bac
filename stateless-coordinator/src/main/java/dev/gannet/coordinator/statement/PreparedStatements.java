package dev.gannet.coordinator.statement;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.HashMap;
import java.util.Map;

/** A session's prepared statements. The empty name is that of the unnamed one. */
public final class PreparedStatements {
  private static final int MAX_STATEMENTS = 100_000;

  private final Map<String, Prepared> byName = new HashMap<>();

  public void add(String name, Prepared statement) {
    if (byName.size() >= MAX_STATEMENTS && !name.isEmpty()) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "a session can have at most %d prepared statements",
          MAX_STATEMENTS);
    } else if (byName.putIfAbsent(name, statement) != null) {
      throw SqlError.of(
          SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement \"%s\" already exists", name);
    }
  }

  public Prepared get(String name) {
    Prepared statement = byName.get(name);
    if (statement == null) {
      throw SqlError.of(
          SqlState.INVALID_SQL_STATEMENT_NAME,
          "%s does not exist",
          name.isEmpty() ? "unnamed prepared statement" : "prepared statement \"" + name + "\"");
    }
    return statement;
  }

  /** Drops a statement, if there is one of this name. */
  public void remove(String name) {
    byName.remove(name);
  }

  void removeNamed() {
    byName.keySet().removeIf(name -> !name.isEmpty());
  }
}
