package dev.gannet.deploy.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gannet.deploy.testing.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLException;

/** Keys and changed rows between sessions. */
class ConcurrentWritesTest {
  private static final int CLIENTS = 4;
  private static final int ROUNDS = 30;

  @TempDir static Path data;
  @AutoClose static TestServer server;

  private interface Step {
    int run(Statement statement, int client, int round) throws SQLException;
  }

  @BeforeAll
  static void start() {
    server = TestServer.start(data, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void theSecondToCommitAKeyFails(String inline) throws SQLException {
    String table = "race_" + inline;
    server
        .endpoint()
        .execute(
            "CREATE TABLE %s (id integer, name text); CREATE UNIQUE INDEX ON %s (lower(name))"
                .formatted(table, table));
    try (Connection first = server.endpoint().connect();
        Connection second = server.endpoint().connect();
        Statement one = first.createStatement();
        Statement two = second.createStatement()) {
      one.execute("SET inline_writes = " + inline);
      one.execute("BEGIN; INSERT INTO " + table + " VALUES (1, 'Tern'), (2, 'skua')");
      two.execute("INSERT INTO " + table + " VALUES (3, 'gull'), (4, 'TERN')");
      PSQLException error = assertThrows(PSQLException.class, () -> one.execute("COMMIT"));
      assertThat(error.getSQLState()).isEqualTo("23505");
      assertThat(error.getServerErrorMessage().getConstraint()).isEqualTo(table + "_lower_idx");
      assertThat(error.getMessage()).contains("Key (lower(name))=(tern) already exists.");

      // A key that its writer has deleted again is no obstacle.
      one.execute(
          "BEGIN; INSERT INTO "
              + table
              + " VALUES (5, 'auk'), (6, 'shag'); DELETE FROM "
              + table
              + " WHERE id = 5");
      two.execute("INSERT INTO " + table + " VALUES (7, 'auk')");
      one.execute("COMMIT");
    }
    assertThat(number("SELECT sum(id) FROM " + table)).isEqualTo(3 + 4 + 6 + 7);
  }

  @Test
  void eachKeyIsInsertedOnce() throws Exception {
    server.endpoint().execute("CREATE TABLE once (id integer PRIMARY KEY, client integer)");
    int inserted =
        together(
            (statement, client, round) -> {
              try {
                return statement.executeUpdate(
                    "INSERT INTO once VALUES (%d, %d)".formatted(round, client));
              } catch (SQLException e) {
                assertThat(e.getSQLState()).isEqualTo("23505");
                return 0;
              }
            });
    assertThat(inserted).isEqualTo(ROUNDS);
    assertThat(number("SELECT count(*) FROM once")).isEqualTo(ROUNDS);
  }

  @Test
  void upsertsUpdatesAndMergesLoseNoIncrement() throws Exception {
    server.endpoint().execute("CREATE TABLE counters (id integer PRIMARY KEY, n integer)");
    int changed =
        together(
            (statement, client, round) ->
                statement.executeUpdate(
                    switch (client) {
                      case 0 -> "UPDATE counters SET n = n + 1 WHERE id = " + round / 5;
                      case 1 ->
                          "MERGE INTO counters USING (SELECT %d AS k) s ON id = k WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT VALUES (k, 1)"
                              .formatted(round / 5);
                      default ->
                          "INSERT INTO counters VALUES (%d, 1) ON CONFLICT (id) DO UPDATE SET n = counters.n + 1"
                              .formatted(round / 5);
                    }));
    assertThat(changed).isGreaterThanOrEqualTo((CLIENTS - 1) * ROUNDS);
    assertThat(number("SELECT sum(n) FROM counters")).isEqualTo(changed);
    assertThat(number("SELECT count(*) FROM counters")).isEqualTo(ROUNDS / 5);
  }

  @Test
  void anUpsertNeverFailsBecauseOfAPlainInsert() throws Exception {
    server.endpoint().execute("CREATE TABLE mixed (id integer PRIMARY KEY)");
    int inserted =
        together(
            (statement, client, round) -> {
              boolean plain = client % 2 == 0;
              try {
                return statement.executeUpdate(
                    "INSERT INTO mixed VALUES ("
                        + round
                        + ")"
                        + (plain ? "" : " ON CONFLICT DO NOTHING"));
              } catch (SQLException e) {
                assertThat(plain).as(e.getMessage()).isTrue();
                return 0;
              }
            });
    assertThat(inserted).isEqualTo(ROUNDS);
  }

  @Test
  void onlyALargeWriteMakesAnObject() throws SQLException {
    String objects =
        "SELECT count(*) FROM gannet.files WHERE table_name = 'sizes' AND format <> 'inline'";
    server
        .endpoint()
        .execute(
            "CREATE TABLE sizes (n integer, t text); INSERT INTO sizes SELECT generate_series(1,"
                + " 1000); UPDATE sizes SET t = 'x' WHERE n < 9");
    assertThat(number(objects)).isZero();
    server.endpoint().execute("INSERT INTO sizes VALUES (0, repeat('x', 20000))");
    assertThat(number(objects)).isEqualTo(1);
  }

  /** The sum of what all clients' steps give. */
  private static int together(Step step) throws InterruptedException, ExecutionException {
    List<Callable<Integer>> clients =
        IntStream.range(0, CLIENTS)
            .<Callable<Integer>>mapToObj(
                client ->
                    () -> {
                      int sum = 0;
                      try (Connection connection = server.endpoint().connect();
                          Statement statement = connection.createStatement()) {
                        for (int round = 0; round < ROUNDS; round++) {
                          sum += step.run(statement, client, round);
                        }
                      }
                      return sum;
                    })
            .toList();
    int total = 0;
    try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
      for (Future<Integer> done : threads.invokeAll(clients)) {
        total += done.get();
      }
    }
    return total;
  }

  private static long number(String sql) throws SQLException {
    try (Connection connection = server.endpoint().connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getLong(1);
    }
  }
}
