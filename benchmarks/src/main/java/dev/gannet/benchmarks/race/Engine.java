package dev.gannet.benchmarks.race;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A contestant. The caller owns the connection. */
public record Engine(String name, Connection connection) {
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
}
