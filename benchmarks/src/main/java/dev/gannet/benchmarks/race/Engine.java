package dev.gannet.benchmarks.race;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import org.postgresql.util.PSQLState;

/** A contestant. The caller owns the connection. */
public record Engine(String name, Connection connection) {
  private static final int COPY_MESSAGE_BYTES = 256 << 10;

  /** Writes the input of a COPY. */
  @FunctionalInterface
  public interface CopyInput {
    void write(OutputStream out) throws IOException;
  }

  /** Runs a query and fetches every value of every row. */
  public List<Row> fetch(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(Row.read(result));
      }
      return rows;
    }
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Runs COPY FROM STDIN on a server that speaks PostgreSQL. */
  public void copyIn(String sql, CopyInput input) throws SQLException, IOException {
    // Not try-with-resources: closing the stream would commit a part of the table.
    PGCopyOutputStream out =
        new PGCopyOutputStream(connection.unwrap(PGConnection.class), sql, COPY_MESSAGE_BYTES);
    try {
      input.write(out);
      out.endCopy();
    } finally {
      if (out.isActive()) {
        out.cancelCopy();
      }
    }
  }

  /** Whether a server that speaks PostgreSQL has a table. */
  public boolean hasTable(String name) throws SQLException {
    try {
      execute("SELECT FROM " + name + " LIMIT 0");
      return true;
    } catch (SQLException e) {
      if (PSQLState.UNDEFINED_TABLE.getState().equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }
}
