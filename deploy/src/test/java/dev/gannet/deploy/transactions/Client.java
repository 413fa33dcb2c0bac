package dev.gannet.deploy.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.testing.Endpoint;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;

/**
 * A connection whose outcomes are text: rows as {@code 1 a, 2 b}, a count, or {@code error 40001}.
 */
final class Client implements AutoCloseable {
  private final Connection connection;
  private volatile Statement running;

  Client(Endpoint server) throws SQLException {
    connection = server.connect();
  }

  Client(Endpoint server, String database) throws SQLException {
    connection = server.connect(database, Map.of());
  }

  String outcome(String sql) {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      return statement.execute(sql)
          ? rows(statement.getResultSet())
          : String.valueOf(statement.getUpdateCount());
    } catch (SQLException e) {
      return "error " + e.getSQLState();
    }
  }

  private static String rows(ResultSet rows) throws SQLException {
    StringJoiner all = new StringJoiner(", ");
    while (rows.next()) {
      StringJoiner row = new StringJoiner(" ");
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        row.add(rows.getString(column));
      }
      all.merge(row);
    }
    return all.toString();
  }

  /** Runs statements that must succeed. */
  void run(String... statements) {
    for (String sql : statements) {
      assertThat(outcome(sql)).as(sql).doesNotStartWith("error");
    }
  }

  void expect(String sql, String expected) {
    assertThat(outcome(sql)).as(sql).isEqualTo(expected);
  }

  CompletableFuture<String> start(String sql) {
    return CompletableFuture.supplyAsync(
        () -> outcome(sql), task -> Thread.ofPlatform().daemon().start(task));
  }

  void cancel() throws SQLException {
    running.cancel();
  }

  /** Drops the connection without a word to the server. */
  @Override
  public void close() throws SQLException {
    connection.abort(Runnable::run);
  }
}
