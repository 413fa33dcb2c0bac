package dev.gannet.deploy.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import dev.gannet.deploy.testing.Sql;
import dev.gannet.deploy.testing.TestCluster;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/** Statements on a cluster of processes, while those are killed, frozen and cut off. */
class FaultTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int HOSTS = 3;
  private static final int STEPS = 8;
  private static final long ROWS = 200_000;
  private static final long COPIED_ROWS = 100_000;
  private static final Duration TIMEOUT = Duration.ofSeconds(2);
  private static final List<String> MODES = List.of("auto", "on", "off");

  /** Four statements meet each fault. */
  private static final int FAULTS = Boolean.getBoolean("long") ? 25 : Fault.values().length;

  private enum Fault {
    KILL_EXECUTOR,
    FREEZE_EXECUTOR,
    KILL_FORWARD,
    FREEZE_FORWARD,
    CUT_HOST
  }

  /** One statement of a round, and the check of what it did. */
  private interface Work {
    void run(Connection connection, int round) throws Exception;
  }

  @TempDir static Path data;
  private static TestCluster cluster;

  private final Random random = new Random(SEED);

  @BeforeAll
  static void start() throws IOException, SQLException {
    cluster =
        TestCluster.start(
            data,
            HOSTS,
            HOSTS,
            1,
            Map.of("node-timeout", TIMEOUT.toSeconds() + "s", "threads", "1"));
    try (Connection connection = connect("auto")) {
      Sql.execute(
          connection,
          "CREATE TABLE t (k bigint, g int); CREATE TABLE loaded (k bigint, round int)");
      for (long first = 1; first <= ROWS; first += ROWS / 10) {
        Sql.execute(
            connection,
            "INSERT INTO t SELECT k, k %% 1000 FROM generate_series(%d, %d) k"
                .formatted(first, first + ROWS / 10 - 1));
      }
      Sql.execute(
          connection, "CREATE TABLE counted AS SELECT k, 0 AS rounds FROM t WHERE k % 4 = 0");
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @BeforeEach
  void awaitReplacements() {
    cluster.awaitWhole();
  }

  private static Connection connect(String checkpoints) throws SQLException {
    Connection connection = cluster.connect(0);
    Sql.execute(connection, "SET executors = " + HOSTS + "; SET checkpoints = " + checkpoints);
    return connection;
  }

  private static void join(Connection connection, int round) throws SQLException {
    assertThat(Sql.row(connection, "SELECT count(*), sum(b.k) FROM t a JOIN t b ON a.k = b.k + 1"))
        .isEqualTo((ROWS - 1) + "|" + ROWS * (ROWS - 1) / 2);
  }

  private static void manyRows(Connection connection, int round) throws SQLException {
    List<String> expected = LongStream.range(1, ROWS / 2).mapToObj(half -> half + "|2").toList();
    String sql =
        "SELECT k / 2, count(*) FROM t WHERE k BETWEEN 2 AND %d GROUP BY 1 ORDER BY 1"
            .formatted(ROWS - 1);
    assertThat(Sql.rows(connection, sql).equals(expected)).isTrue();
  }

  private static void update(Connection connection, int round) throws SQLException {
    Sql.execute(connection, "UPDATE counted c SET rounds = rounds + 1 FROM t WHERE c.k = t.k");
    assertThat(
            Sql.row(
                connection,
                "SELECT count(*), count(DISTINCT k), min(rounds), max(rounds) FROM counted"))
        .isEqualTo("%d|%d|%d|%d".formatted(ROWS / 4, ROWS / 4, round, round));
  }

  private static void load(Connection connection, int round) throws SQLException, IOException {
    if (round % 2 == 0) {
      String lines =
          LongStream.rangeClosed(1, COPIED_ROWS)
              .mapToObj(k -> k + "\t" + round + "\n")
              .collect(Collectors.joining());
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY loaded FROM STDIN", new StringReader(lines));
    } else {
      Sql.execute(
          connection, "INSERT INTO loaded SELECT DISTINCT (k + 1) / 2, " + round + " FROM t");
    }
    assertThat(
            Sql.row(
                connection,
                "SELECT count(*), count(DISTINCT k) FROM loaded WHERE round = " + round))
        .isEqualTo(COPIED_ROWS + "|" + COPIED_ROWS);
  }

  private static List<CompletableFuture<?>> startRound(int round) {
    List<Work> works =
        List.of(FaultTest::join, FaultTest::manyRows, FaultTest::update, FaultTest::load);
    List<CompletableFuture<?>> running = new ArrayList<>();
    for (Work work : works) {
      String mode = MODES.get((round + running.size()) % MODES.size());
      running.add(
          CompletableFuture.runAsync(
              () -> {
                try (Connection connection = connect(mode)) {
                  work.run(connection, round);
                } catch (Exception e) {
                  throw new AssertionError("round " + round + ", checkpoints = " + mode, e);
                }
              },
              Thread::startVirtualThread));
    }
    return running;
  }

  private static CompletableFuture<?> all(List<CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }

  @Test
  void readsAndWritesFinishRightWhateverIsLostAndWhenever() throws Exception {
    all(startRound(1)).join();
    Stopwatch watch = Stopwatch.createStarted();
    List<CompletableFuture<?>> calm = startRound(2);
    CompletableFuture.anyOf(calm.toArray(CompletableFuture<?>[]::new)).join();
    long shortestMillis = watch.elapsed().toMillis();
    all(calm).join();
    int underWay = 0;
    for (int i = 0; i < FAULTS; i++) {
      Fault fault = Fault.values()[i % Fault.values().length];
      // The client's own host is never cut off.
      int host = fault == Fault.CUT_HOST ? 1 + random.nextInt(HOSTS - 1) : random.nextInt(HOSTS);
      List<CompletableFuture<?>> running = startRound(3 + i);
      Thread.sleep(random.nextLong(shortestMillis));
      inject(fault, host);
      underWay += (int) running.stream().filter(work -> !work.isDone()).count();
      if (fault == Fault.FREEZE_FORWARD && host == 0) {
        // Without checkpoints, rows have no way to the coordinator until its forward node is back.
        Thread.sleep(TIMEOUT.multipliedBy(2));
        cluster.thaw();
      }
      assertThat(all(running))
          .as("%s on host %d, seed %d", fault, host, SEED)
          .succeedsWithin(Duration.ofMinutes(3));
      cluster.thaw();
      cluster.heal(host);
      cluster.awaitWhole();
    }
    System.out.printf(
        "%d statements were right; %d were under way at their fault%n", 4 * FAULTS, underWay);
    assertThat(underWay).isPositive();
    try (Connection connection = connect("auto")) {
      assertThat(Sql.row(connection, "SELECT count(*) FROM loaded"))
          .isEqualTo(Long.toString((2 + FAULTS) * COPIED_ROWS));
    }
  }

  private static void inject(Fault fault, int host) throws IOException {
    switch (fault) {
      case KILL_EXECUTOR -> cluster.kill("executor-" + host);
      case FREEZE_EXECUTOR -> cluster.freeze("executor-" + host);
      case KILL_FORWARD -> cluster.kill("forward-" + host);
      case FREEZE_FORWARD -> cluster.freeze("forward-" + host);
      case CUT_HOST -> cluster.cut(host);
    }
  }

  @Test
  void aCheckpointedQueryOutlastsADeathEveryFewSeconds() throws Exception {
    // Each step is a stage that sleeps for three seconds, divided among the executors. With few
    // groups the planner would finish them all in one task.
    String rows = "SELECT k, count(*) AS n FROM t GROUP BY k";
    String nap = "CASE WHEN k % " + ROWS / 30 + " = 0 THEN length(pg_sleep(0.1)::text) ELSE 0 END";
    for (int step = 0; step < STEPS; step++) {
      rows = "SELECT k + 1 AS k, max(n + %s) AS n FROM (%s) s GROUP BY k + 1".formatted(nap, rows);
    }
    String statement = "EXPLAIN ANALYZE CREATE TABLE stepped AS " + rows;
    try (Connection connection = connect("on")) {
      assertThat(Sql.rows(connection, "EXPLAIN " + rows))
          .filteredOn(line -> line.contains("Redistribute Motion"))
          .hasSizeGreaterThanOrEqualTo(STEPS);
      Future<List<String>> query =
          Executors.newVirtualThreadPerTaskExecutor().submit(() -> Sql.rows(connection, statement));
      for (int deaths = 0; !endsWithin(query, Duration.ofSeconds(3)); deaths++) {
        cluster.awaitWhole();
        cluster.kill("executor-" + deaths % HOSTS);
      }
      String profile = String.join("\n", query.get());
      assertThat(Sql.row(connection, "SELECT count(*), min(k), sum(n) FROM stepped"))
          .isEqualTo(ROWS + "|" + (1 + STEPS) + "|" + ROWS);
      assertThat(profile)
          .containsPattern("Scan.*actual rows=" + ROWS + " ")
          .containsPattern("Attempts: \\d")
          .containsPattern("losses after it finished: [1-9]");
    }
  }

  private static boolean endsWithin(Future<?> query, Duration time) throws Exception {
    try {
      query.get(time.toMillis(), java.util.concurrent.TimeUnit.MILLISECONDS);
      return true;
    } catch (java.util.concurrent.TimeoutException _) {
      return false;
    }
  }
}
