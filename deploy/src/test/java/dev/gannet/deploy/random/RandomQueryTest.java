package dev.gannet.deploy.random;

import static dev.gannet.deploy.testing.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares random queries with PostgreSQL's answers, on 1 and 3 executors. Each round has tables of
 * its own, so {@code -Drandom.first=ROUND -Drandom.rounds=1} repeats one.
 */
class RandomQueryTest {
  private static final int QUERIES_PER_ROUND = 200;
  private static final int ROUNDS = Boolean.getBoolean("long") ? 250 : 2;
  private static final int SHOWN_DIFFERENCES = 6;
  private static final Map<String, String> SIMPLE = Map.of("preferQueryMode", "simple");

  /** Longer queries mostly multiply their tables into more rows than either server gets through. */
  private static final int MAX_QUERY_LENGTH = 1200;

  private static final int MAX_ROWS = 20_000;

  /** PostgreSQL took too long, or cannot plan a full join once it has folded its condition. */
  private static final Set<String> NO_ORACLE = Set.of("57014", "0A000");

  private final List<String> differences = new ArrayList<>();
  private int compared;
  private int withRows;

  @Test
  void answersArePostgresqls(@TempDir Path data) throws IOException, SQLException {
    Endpoint postgres = Postgres.shared().endpoint();
    int first = Integer.getInteger("random.first", 0);
    try (TestServer server = TestServer.start(data, 3)) {
      for (int round = first;
          round < first + Integer.getInteger("random.rounds", ROUNDS);
          round++) {
        run(round, postgres, server.endpoint());
      }
    }
    System.out.printf(
        "%d queries compared, %d with rows, %d differences%n",
        compared, withRows, differences.size());
    differences.sort(Comparator.comparingInt(String::length));
    assertThat(differences.stream().limit(SHOWN_DIFFERENCES).collect(Collectors.joining("\n\n")))
        .isEmpty();
    assertThat(withRows).isGreaterThan(compared / 3);
  }

  private void run(int round, Endpoint postgres, Endpoint gannet) throws SQLException {
    String database = "random_" + round;
    postgres.execute("CREATE DATABASE " + database);
    gannet.execute("CREATE DATABASE " + database);
    Dice dice = new Dice(round);
    RandomTables tables = RandomTables.generate(dice);
    try (Connection oracle = postgres.connect(database, SIMPLE);
        Connection one = gannet.connect(database, SIMPLE);
        Connection three = gannet.connect(database, SIMPLE)) {
      String definitions = String.join(";", tables.statements());
      execute(
          oracle,
          definitions
              + "; ANALYZE "
              + tables.tables().stream().map(Names.Table::name).collect(Collectors.joining(", ")));
      execute(oracle, "SET jit = off; SET statement_timeout = '1s'");
      execute(
          one,
          "SET executors = 1; SET statement_timeout = '1min'; SET inline_writes = "
              + (round % 4 == 3));
      for (String statement : tables.statements()) {
        execute(one, statement);
      }
      execute(
          three,
          "SET executors = 3; SET statement_timeout = '1min'; SET batch_rows = "
              + (round % 2 == 0 ? 2048 : 7));
      Names names = new Names(List.of(), List.of(), tables.tables());
      for (int goal = compared + QUERIES_PER_ROUND; compared < goal; ) {
        String sql = new RandomQueries(dice, names, dice.below(4)).query(dice.some(4, dice::type));
        if (sql.length() <= MAX_QUERY_LENGTH) {
          compare("round " + round, sql, Answer.of(oracle, sql), List.of(one, three));
        }
      }
    }
    postgres.execute("DROP DATABASE " + database);
    gannet.execute("DROP DATABASE " + database);
  }

  private void compare(String where, String sql, Answer expected, List<Connection> connections) {
    if (expected.failure().filter(NO_ORACLE::contains).isPresent()
        || expected.rows().size() > MAX_ROWS) {
      return;
    }
    compared++;
    withRows += expected.failure().isEmpty() && !expected.rows().isEmpty() ? 1 : 0;
    for (Connection connection : connections) {
      Answer actual = Answer.of(connection, sql);
      if (!actual.equals(expected)
          && (actual.failure().isEmpty() || !actual.failure().equals(expected.failure()))) {
        differences.add(
            "%s, %s: %s\n  PostgreSQL: %s\n  Gannet: %s"
                .formatted(
                    where,
                    connections.indexOf(connection) == 0 ? "1 executor" : "3 executors",
                    sql,
                    expected.beyond(actual),
                    actual.beyond(expected)));
        return;
      }
    }
  }
}
