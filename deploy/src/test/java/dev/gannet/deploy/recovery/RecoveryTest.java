package dev.gannet.deploy.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.testing.Eventually;
import dev.gannet.deploy.testing.Sql;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Statements whose tasks are lost at random, on data that is too large for inline checkpoints. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecoveryTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ROUNDS = Boolean.getBoolean("long") ? 100 : 6;
  private static final int FILES = 12;
  private static final long ROWS = FILES * 5_000;
  private static final LossyRpc RPC = new LossyRpc(SEED);

  @TempDir static Path data;
  private static Standalone server;
  private static Connection connection;
  private int lossesBefore;

  @BeforeAll
  static void start() throws SQLException {
    server = RPC.start(data, 3);
    connection =
        new dev.gannet.testing.Endpoint(server.address().getPort(), "gannet")
            .connect("gannet", Map.of());
    execute(
        "SET executors = 3; SET inline_writes = off; CREATE TABLE t (k bigint, g int, note text)");
    for (long first = 1; first <= ROWS; first += ROWS / FILES) {
      execute(
          "INSERT INTO t SELECT k, k %% 1000, repeat('x', 300) || k FROM generate_series(%d, %d) k"
              .formatted(first, first + ROWS / FILES - 1));
    }
  }

  @AfterAll
  static void stop() throws Exception {
    connection.close();
    Path checkpoints = WarehouseConfig.defaultStore(data).resolve("checkpoints");
    Eventually.equal(
        "checkpoints are deleted",
        List.of(),
        () -> Files.exists(checkpoints) ? List.of(checkpoints.toFile().list()) : List.of());
    server.close();
  }

  @BeforeEach
  void countLosses() {
    lossesBefore = RPC.losses();
  }

  /** Runs a check at least so many times, and until it has met some losses. */
  private void repeat(int rounds, org.junit.jupiter.api.function.Executable check)
      throws Throwable {
    for (int round = 0; round < rounds || RPC.losses() < lossesBefore + 3; round++) {
      check.execute();
    }
  }

  private static void execute(String sql) throws SQLException {
    Sql.execute(connection, sql);
  }

  private static List<String> rows(String sql) throws SQLException {
    return Sql.rows(connection, sql);
  }

  private static long number(String sql) throws SQLException {
    return Long.parseLong(rows(sql).getFirst());
  }

  /** Each gives the table's row count, unless rows of two runs of one task are mixed. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(n) FROM (SELECT (random() * 1e5)::int, count(*) n FROM t GROUP BY 1) groups",
        "WITH r AS (SELECT k, random() x FROM t) SELECT count(*) FROM (SELECT DISTINCT x, k FROM r)"
            + " a JOIN (SELECT k, max(x) x FROM r GROUP BY k) b ON a.k = b.k AND a.x = b.x",
        "SELECT 3 * count(*) FROM t JOIN (SELECT k FROM t ORDER BY random() LIMIT 20000) some_rows"
            + " USING (k)",
        "SELECT count(*) FROM (SELECT k FROM t UNION ALL SELECT max(k) FROM t GROUP BY k + 1) twice"
            + " WHERE k % 2 = 0"
      })
  void aRerunNeverMixesWithTheRunBefore(String sql) throws Throwable {
    execute("SET checkpoints = on");
    repeat(2 * ROUNDS, () -> assertThat(number(sql)).isEqualTo(ROWS));
  }

  @Test
  void aResultTooLargeToHoldComesInOrderFromItsCheckpoint() throws Throwable {
    execute("SET checkpoints = on");
    List<String> expected =
        LongStream.rangeClosed(1, ROWS).mapToObj(k -> k + "|" + "x".repeat(300) + k).toList();
    repeat(3, () -> assertThat(rows("SELECT k, note FROM t ORDER BY k").equals(expected)).isTrue());
  }

  @Test
  void withoutCheckpointsALargeResultIsWholeOrAnError() throws Throwable {
    execute("SET checkpoints = off");
    Set<String> states = new HashSet<>();
    while (states.isEmpty()) {
      try {
        assertThat(rows("SELECT k, note FROM t").size()).isEqualTo(ROWS);
      } catch (SQLException e) {
        states.add(e.getSQLState());
      }
    }
    assertThat(states).containsExactly("58000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "on", "off"})
  void writesNeitherDoubleNorLoseARow(String mode) throws Throwable {
    execute("SET checkpoints = " + mode);
    String lines =
        LongStream.rangeClosed(ROWS + 1, 2 * ROWS)
            .mapToObj(k -> k + "\t0\t" + "y".repeat(100) + "\n")
            .collect(Collectors.joining());
    repeat(
        ROUNDS / 3,
        () -> {
          execute("CREATE TABLE w AS SELECT k, 0 AS changes, '' AS note FROM t WHERE k % 2 = 0");
          execute("INSERT INTO w SELECT k, 0 FROM t WHERE k % 2 = 1 GROUP BY k");
          assertThat(
                  connection
                      .unwrap(PGConnection.class)
                      .getCopyAPI()
                      .copyIn("COPY w FROM STDIN", new StringReader(lines)))
              .isEqualTo(ROWS);
          assertThat(
                  rows("UPDATE w SET changes = changes + 1 FROM t WHERE w.k = t.k RETURNING w.k")
                      .size())
              .isEqualTo(ROWS);
          execute("DELETE FROM w WHERE k % 4 = 0");
          assertThat(
                  rows("SELECT count(*) || ' ' || count(DISTINCT k) || ' ' || sum(changes) FROM w"))
              .containsExactly("%d %d %d".formatted(ROWS * 3 / 2, ROWS * 3 / 2, ROWS * 3 / 4));
          execute("DROP TABLE w");
        });
  }

  @Test
  void theProfileCountsOnlySealedWorkAndShowsStagesThatWereKept() throws SQLException {
    execute("SET checkpoints = on");
    String profile;
    long scanned;
    do {
      profile =
          String.join(
              "\n", rows("EXPLAIN ANALYZE SELECT count(*) FROM (SELECT DISTINCT k FROM t) keys"));
      scanned =
          Long.parseLong(profile.replaceFirst("(?s).*Seq Scan[^\\n]*actual rows=(\\d+) .*", "$1"));
      // A task that is lost after its readers have sealed is not run again, and its rows go
      // uncounted.
      assertThat(scanned).isBetween(profile.contains("Lost: ") ? 0L : (long) ROWS, (long) ROWS);
      assertThat(profile).contains("Checkpoints: on");
    } while (scanned < ROWS || !profile.contains("losses after it finished: 1"));
    assertThat(profile).containsPattern("Attempts: [2-9]").contains("Lost: the test lost a task");
  }

  @Test
  void anErrorOfTheQueryIsNotRetriedAway() throws Throwable {
    execute("SET checkpoints = on");
    repeat(
        ROUNDS,
        () ->
            assertThatThrownBy(
                    () ->
                        number(
                            "SELECT sum(1 / (max - 7)) FROM (SELECT max(k) FROM t GROUP BY k) m"))
                .hasMessageContaining("division by zero"));
  }
}
