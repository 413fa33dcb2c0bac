package dev.gannet.deploy.testing;

import com.google.common.collect.Iterables;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;

/** Short ways to use a JDBC connection. */
public final class Sql {
  /** Runs on the warehouse until it is stopped, and needs the table that {@link #ONE_ROW} makes. */
  public static final String ENDLESS =
      "SELECT count(*) FROM one_row, generate_series(1, 9000000000000) g WHERE g % 7 = n - 10";

  public static final String ONE_ROW = "CREATE TABLE one_row AS SELECT 1 AS n";

  private Sql() {}

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Each row as its values with {@code |} between them. */
  public static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** The only row. */
  public static String row(Connection connection, String sql) throws SQLException {
    return Iterables.getOnlyElement(rows(connection, sql));
  }

  /** Runs a statement on another thread. The outcome is its SQLSTATE. */
  public static CompletableFuture<String> inBackground(Connection connection, String sql) {
    return CompletableFuture.supplyAsync(
        () -> outcome(connection, sql), Thread::startVirtualThread);
  }

  /** The SQLSTATE of a statement, {@code 00000} for success. */
  public static String outcome(Connection connection, String sql) {
    try {
      execute(connection, sql);
      return "00000";
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }
}
