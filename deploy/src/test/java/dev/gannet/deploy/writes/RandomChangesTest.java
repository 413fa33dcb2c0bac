package dev.gannet.deploy.writes;

import static dev.gannet.deploy.testing.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives Gannet and PostgreSQL the same random changes, in and out of transactions. */
class RandomChangesTest {
  private static final boolean LONG = Boolean.getBoolean("long");
  private static final int STATEMENTS = 200;

  @Test
  void agreesWithPostgres(@TempDir Path data) throws IOException, SQLException {
    long first = Long.getLong("seed", 1);
    try (TestServer server = TestServer.start(data, 3)) {
      for (long seed = first; seed < first + Long.getLong("seeds", LONG ? 100 : 2); seed++) {
        try (Connection gannet = server.endpoint().connect();
            Connection postgres = DriverManager.getConnection(Postgres.shared().newSchema())) {
          execute(gannet, "CREATE SCHEMA s%d; SET search_path = s%d".formatted(seed, seed));
          run(seed, gannet, postgres);
        }
      }
    }
  }

  private static void run(long seed, Connection gannet, Connection postgres) throws SQLException {
    RandomChanges random = new RandomChanges(seed);
    for (String sql : RandomChanges.SCHEMA) {
      execute(postgres, sql);
      execute(gannet, sql);
    }
    int refused = 0;
    for (int i = 0; i < STATEMENTS; i++) {
      if (i % 10 == 0) {
        execute(
            gannet,
            "SET executors = %s; SET inline_writes = %s; SET batch_rows = %s"
                .formatted(
                    random.pick("0", "1", "3"),
                    random.pick("on", "on", "off"),
                    random.pick("5", "2048")));
      }
      if (i % 50 == 49) {
        execute(gannet, "VACUUM keyed, heap");
      }
      String sql =
          switch (random.pick("one", "one", "one", "block", "savepoint")) {
            case "block" ->
                "BEGIN; %s; %s; %s"
                    .formatted(
                        random.next(), random.next(), random.pick("COMMIT", "COMMIT", "ROLLBACK"));
            case "savepoint" ->
                "BEGIN; %s; SAVEPOINT s; %s; ROLLBACK TO s; %s; COMMIT"
                    .formatted(random.next(), random.next(), random.next());
            default -> random.next();
          };
      for (String part : Splitter.on("; ").split(sql + "; TABLE keyed; TABLE heap")) {
        List<String> expected = outcome("PostgreSQL", postgres, part);
        assertThat(outcome("Gannet", gannet, part))
            .as("seed %d, statement %d: %s%nof %s", seed, i, part, sql)
            .isEqualTo(expected);
        refused += expected.contains("refused") ? 1 : 0;
      }
    }
    assertThat(refused).as("statements that constraints refused").isBetween(1, STATEMENTS / 2);
  }

  /** Where rows break several rules, which error comes first is a matter of their order. */
  private static List<String> outcome(String server, Connection connection, String sql)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return List.of(statement.getUpdateCount() + " rows");
      }
      List<String> rows = new ArrayList<>();
      try (ResultSet result = statement.getResultSet()) {
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(result.getString(column));
          }
          rows.add(row.toString());
        }
      }
      Collections.sort(rows);
      return rows;
    } catch (SQLException e) {
      if (e.getSQLState().matches("2[13]...|22003")) {
        return List.of("refused");
      } else if (e.getSQLState().matches("25P02|3B001")) {
        return List.of(e.getSQLState());
      }
      throw new SQLException(server + " failed on " + sql, e);
    }
  }
}
