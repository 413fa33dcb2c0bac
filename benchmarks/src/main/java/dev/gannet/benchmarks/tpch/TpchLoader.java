package dev.gannet.benchmarks.tpch;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.Map;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import org.postgresql.util.PSQLState;

/**
 * Loads TPC-H into a server that speaks PostgreSQL. Each table is one COPY, so a load that was cut
 * short leaves tables whole, empty or absent, and the next one carries on. Nothing is ever dropped.
 */
public record TpchLoader(Connection connection, double scale) {
  private static final int COPY_MESSAGE_BYTES = 256 << 10;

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
    // Not try-with-resources: closing the stream would commit a part of the table.
    PGCopyOutputStream out =
        new PGCopyOutputStream(connection.unwrap(PGConnection.class), sql, COPY_MESSAGE_BYTES);
    try {
      source.write(table, out);
      out.endCopy();
    } finally {
      if (out.isActive()) {
        out.cancelCopy();
      }
    }
  }

  private Map<Table, State> states() throws SQLException {
    Map<Table, State> states = new EnumMap<>(Table.class);
    for (Table table : Table.values()) {
      states.put(table, state(table));
    }
    return states;
  }

  private State state(Table table) throws SQLException {
    long rows;
    long keys;
    try (Statement statement = connection.createStatement();
        ResultSet counts = statement.executeQuery(table.countSql())) {
      counts.next();
      rows = counts.getLong(1);
      keys = counts.getLong(2);
    } catch (SQLException e) {
      if (PSQLState.UNDEFINED_TABLE.getState().equals(e.getSQLState())) {
        return State.ABSENT;
      }
      throw e;
    }
    if (rows != 0 && keys != table.keys(scale)) {
      throw new SQLException(
          "table \"%s\" has %d rows, which is not TPC-H at scale %s: drop the tables or use another database"
              .formatted(table.sqlName(), rows, scale));
    }
    return rows == 0 ? State.EMPTY : State.LOADED;
  }
}
