package dev.gannet.benchmarks.tpch;

import dev.gannet.benchmarks.race.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.Map;

/**
 * Loads TPC-H into a server that speaks PostgreSQL. Each table is one COPY, so a load that was cut
 * short leaves tables whole, empty or absent, and the next one carries on. Nothing is ever dropped.
 */
public record TpchLoader(Connection connection, double scale) {

  /** Supplies a table's rows in the form that {@link TpchData} writes. */
  @FunctionalInterface
  public interface Source {
    void write(Table table, OutputStream out) throws IOException;
  }

  private enum State {
    ABSENT,
    EMPTY,
    LOADED
  }

  public boolean isLoaded() throws SQLException {
    return states().values().stream().allMatch(state -> state == State.LOADED);
  }

  /** Creates and fills the tables that need it. */
  public void load(Source source) throws SQLException, IOException {
    for (Map.Entry<Table, State> entry : states().entrySet()) {
      if (entry.getValue() == State.ABSENT) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(entry.getKey().createSql());
        }
      }
      if (entry.getValue() != State.LOADED) {
        copy(entry.getKey(), source);
      }
    }
  }

  /** Adds rows to a table with one COPY. */
  public void copy(Table table, Source source) throws SQLException, IOException {
    String sql = "COPY %s FROM STDIN (DELIMITER '|')".formatted(table.sqlName());
    server().copyIn(sql, out -> source.write(table, out));
  }

  private Engine server() {
    return new Engine("server", connection);
  }

  private Map<Table, State> states() throws SQLException {
    Map<Table, State> states = new EnumMap<>(Table.class);
    for (Table table : Table.values()) {
      states.put(table, state(table));
    }
    return states;
  }

  private State state(Table table) throws SQLException {
    if (!server().hasTable(table.sqlName())) {
      return State.ABSENT;
    }
    long rows;
    long keys;
    try (Statement statement = connection.createStatement();
        ResultSet counts = statement.executeQuery(table.countSql())) {
      counts.next();
      rows = counts.getLong(1);
      keys = counts.getLong(2);
    }
    if (rows != 0 && keys != table.keys(scale)) {
      throw new SQLException(
          "table \"%s\" has %d rows, which is not TPC-H at scale %s: drop the tables or use another database"
              .formatted(table.sqlName(), rows, scale));
    }
    return rows == 0 ? State.EMPTY : State.LOADED;
  }
}
