package dev.gannet.deploy.cluster;

import static dev.gannet.deploy.testing.Sql.execute;
import static dev.gannet.deploy.testing.Sql.inBackground;
import static dev.gannet.deploy.testing.Sql.row;
import static dev.gannet.deploy.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Race;
import dev.gannet.benchmarks.tpch.TpchData;
import dev.gannet.benchmarks.tpch.TpchFiles;
import dev.gannet.benchmarks.tpch.TpchLoader;
import dev.gannet.benchmarks.tpch.TpchQueries;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.testing.Eventually;
import dev.gannet.deploy.testing.Rest;
import dev.gannet.deploy.testing.Sql;
import dev.gannet.deploy.testing.TestCluster;
import dev.gannet.resources.membership.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three hosts, six executors and two coordinators, each a process. The tests share the cluster, and
 * the later ones shrink it. {@code -Dtpch.scale=0.1} gives it more data.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ProcessClusterTest {
  private static final double SCALE = Double.parseDouble(System.getProperty("tpch.scale", "0.01"));
  private static final int AT_ONCE = 50;
  private static final String JOIN =
      "SELECT o_orderstatus, count(*), sum(l_quantity) FROM orders JOIN lineitem ON l_orderkey ="
          + " o_orderkey GROUP BY 1 ORDER BY 1";

  @TempDir static Path directory;
  private static TestCluster cluster;
  private static List<String> joined;

  @BeforeAll
  static void start() throws IOException, SQLException {
    cluster = TestCluster.start(directory.resolve("data"), 3, 6, 2, Map.of());
    try (Connection connection = cluster.connect(0)) {
      new TpchLoader(connection, SCALE).load(new TpchData(SCALE, (_, _) -> {})::write);
      execute(connection, Sql.ONE_ROW);
      joined = rows(connection, JOIN);
    }
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  @Order(1)
  void tpchAnswersEqualDuckDbsOnTheOtherCoordinator() throws IOException, SQLException {
    Map<Query, ExpectedAnswer> answers = new LinkedHashMap<>();
    try (Connection peer = new DuckDb(2, 1L << 30).open(directory.resolve("peer.duckdb"))) {
      Engine duckDb = new Engine("DuckDB", peer);
      TpchFiles.generate(new TpchData(SCALE, (_, _) -> {}), directory).loadInto(duckDb);
      for (Query query : TpchQueries.all(SCALE)) {
        answers.put(query, ExpectedAnswer.of(query, duckDb));
      }
    }
    try (Connection connection = cluster.connect(1)) {
      execute(connection, "SET executors = 6");
      Race race =
          new Race(List.of(new Engine("Gannet", connection)), List.copyOf(answers.keySet()), 0, 1);
      assertThat(race.run(answers, _ -> {}).mismatches()).isEmpty();
      assertThat(
              row(
                  connection,
                  "SELECT count(*) >= 22 FROM gannet.queries WHERE executors = 6 AND pid ="
                      + " pg_backend_pid()"))
          .isEqualTo("t");
    }
  }

  @Test
  @Order(2)
  void fiftyQueriesShareSixConnections() throws Exception {
    List<Connection> clients = new ArrayList<>();
    List<ResultSet> results = new ArrayList<>();
    try (Connection watcher = cluster.connect(0)) {
      // Each holds a cursor with rows to come, so all are running together.
      for (int i = 0; i < AT_ONCE; i++) {
        Connection client = cluster.connect(i % 2);
        clients.add(client);
        client.setAutoCommit(false);
        execute(client, "SET executors = 6");
        PreparedStatement query =
            client.prepareStatement("SELECT o_custkey, count(*) FROM orders GROUP BY 1");
        query.setFetchSize(100);
        results.add(query.executeQuery());
      }
      assertThat(
              row(
                  watcher,
                  "SELECT rsqholders FROM pg_resqueue_status WHERE rsqname = 'pg_default'"))
          .isEqualTo("50");
      if (Files.exists(Path.of("/proc/self/net/tcp"))) {
        assertThat(connectionsAmong("forward-", 3)).isBetween(3L, 6L);
        assertThat(connectionsAmong("executor-", 6)).isZero();
      }
      long orders = Long.parseLong(row(watcher, "SELECT count(*) FROM orders"));
      for (ResultSet result : results) {
        long counted = 0;
        while (result.next()) {
          counted += result.getLong(2);
        }
        assertThat(counted).isEqualTo(orders);
      }
      Eventually.equal(
          "places held by finished cursors",
          "0",
          () -> row(watcher, "SELECT sum(running) FROM gannet.warehouses"));
    } finally {
      for (Connection client : clients) {
        client.close();
      }
    }
  }

  /** A connection between two of the nodes shows in both. */
  private static long connectionsAmong(String role, int count) throws IOException {
    Multiset<Set<String>> seen = HashMultiset.create();
    for (int i = 0; i < count; i++) {
      seen.addAll(cluster.connections(role + i));
    }
    assertThat(seen).isNotEmpty();
    return seen.entrySet().stream().filter(entry -> entry.getCount() > 1).count();
  }

  @Test
  @Order(3)
  void coordinatorsAreInterchangeable() throws SQLException {
    try (Connection first = cluster.connect(0);
        Connection second = cluster.connect(1)) {
      execute(first, "CREATE TABLE turns (n int)");
      for (int i = 1; i <= 10; i++) {
        execute(i % 2 == 0 ? first : second, "INSERT INTO turns VALUES (1)");
        assertThat(row(i % 2 == 0 ? second : first, "SELECT count(*) FROM turns"))
            .isEqualTo(Integer.toString(i));
      }
      String pid = row(second, "SELECT pg_backend_pid()");
      CompletableFuture<String> endless = inBackground(second, Sql.ENDLESS);
      Eventually.equal(
          "it shows",
          List.of("active|" + Sql.ENDLESS),
          () -> rows(first, "SELECT state, query FROM pg_stat_activity WHERE pid = " + pid));
      assertThat(row(first, "SELECT pg_cancel_backend(" + pid + ")")).isEqualTo("t");
      assertThat(endless.join()).isEqualTo("57014");
    }
  }

  @Test
  @Order(4)
  void scalingUnderLoadFailsNoQueryAndCopiesNoData() throws Exception {
    Rest rest = cluster.rest(1);
    scale(rest, 1);
    Set<Path> files = storedFiles();
    AtomicBoolean loading = new AtomicBoolean(true);
    AtomicInteger answered = new AtomicInteger();
    try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<?>> load =
          IntStream.range(0, 2)
              .<Future<?>>mapToObj(i -> clients.submit(() -> query(i, loading, answered)))
              .toList();
      try {
        for (int executors : List.of(4, 2, 0, 1)) {
          scale(rest, executors);
          int before = answered.get();
          Eventually.holds(
              "queries go on",
              () ->
                  executors == 0
                      || answered.get() > before + 2
                      || load.stream().anyMatch(Future::isDone));
        }
      } finally {
        loading.set(false);
      }
      for (Future<?> client : load) {
        client.get();
      }
    }
    assertThat(storedFiles()).isEqualTo(files);
    assertThat(rest.get("/queries?state=failed")).isEmpty();
    assertThat(rest.get("/queries").findValues("executors").stream().map(JsonNode::asInt))
        .contains(1, 2, 4);
  }

  private static int query(int coordinator, AtomicBoolean loading, AtomicInteger answered)
      throws Exception {
    try (Connection connection = cluster.connect(coordinator)) {
      execute(connection, "SET executors = 4");
      while (loading.get()) {
        assertThat(rows(connection, JOIN)).isEqualTo(joined);
        answered.incrementAndGet();
        // The log keeps only so many, and a slow machine is long in starting an executor.
        Thread.sleep(100);
      }
      return answered.get();
    }
  }

  private static void scale(Rest rest, int executors) throws IOException {
    assertThat(
            rest.patch("/warehouses/default", "{\"executors\": " + executors + "}")
                .get("executors")
                .asInt())
        .isEqualTo(executors);
    Eventually.equal(
        "executors",
        executors + "+0",
        () -> {
          JsonNode warehouse = rest.get("/warehouses/default");
          return warehouse.get("readyExecutors") + "+" + warehouse.get("drainingExecutors");
        });
  }

  /** Leaves out the small files that compaction may make of the other tests' rows. */
  private static Set<Path> storedFiles() throws IOException {
    try (Stream<Path> files = Files.walk(WarehouseConfig.defaultStore(directory.resolve("data")))) {
      return files
          .filter(file -> file.toString().endsWith(".parquet") && file.toFile().length() > 10_000)
          .collect(Collectors.toSet());
    }
  }

  @Test
  @Order(5)
  void anotherCoordinatorTakesOverAndTheDeadAreReplaced() throws Exception {
    String name;
    String executor;
    try (Connection connection = cluster.connect(0)) {
      name = row(connection, "SELECT id FROM gannet.nodes WHERE manager");
      executor = row(connection, "SELECT min(id) FROM gannet.nodes WHERE role = 'executor'");
    }
    int manager = name.equals("coordinator-0") ? 0 : 1;
    long deadExecutor = cluster.process(executor).pid();
    cluster.kill(name);
    cluster.kill(executor);
    try (Connection connection = cluster.connect(manager, 1 - manager)) {
      assertThat(rows(connection, JOIN)).isEqualTo(joined);
      assertThat(row(connection, "SELECT id FROM gannet.nodes WHERE manager"))
          .isEqualTo("coordinator-" + (1 - manager));
    }
    cluster.awaitWhole();
    assertThat(cluster.nodes(manager)).extracting(Node::pid).doesNotContain(deadExecutor);
    try (Connection connection = cluster.connect(manager)) {
      assertThat(rows(connection, JOIN)).isEqualTo(joined);
    }
  }
}
