package dev.gannet.deploy.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.deploy.testing.TestServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Definitions as several sessions on two coordinators see them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConcurrentDefinitionsTest {
  private static final int ROUNDS = Boolean.getBoolean("long") ? 300 : 5;

  @AutoClose private TestServer first;
  @AutoClose private TestServer second;

  @BeforeAll
  void start(@TempDir Path data) {
    first = TestServer.start(data, 1);
    second = TestServer.start(data, 2);
  }

  /** Runs a body on so many connections at once, which alternate between the coordinators. */
  private void together(int count, ObjIntConsumer<Client> body) {
    IntStream.range(0, count)
        .mapToObj(
            number ->
                CompletableFuture.runAsync(
                    () -> {
                      try (Client client =
                          new Client((number % 2 == 0 ? first : second).endpoint())) {
                        body.accept(client, number);
                      } catch (SQLException e) {
                        throw new AssertionError(e);
                      }
                    },
                    task -> Thread.ofPlatform().daemon().start(task)))
        .toList()
        .forEach(CompletableFuture::join);
  }

  @Test
  void modelsAreRebuiltAndSwappedBesideEachOtherAndNeverSeenMissing() {
    together(
        1,
        (client, _) -> client.run("CREATE TABLE source AS SELECT i FROM generate_series(1, 10) i"));
    CountDownLatch built = new CountDownLatch(4);
    together(
        4,
        (client, number) -> {
          String kind = number < 2 ? "TABLE" : "VIEW";
          client.run("BEGIN", "CREATE SCHEMA IF NOT EXISTS models", "COMMIT");
          client.run("CREATE %s models.m%d AS TABLE source".formatted(kind, number));
          built.countDown();
          Uninterruptibles.awaitUninterruptibly(built);
          for (int round = 0; round < ROUNDS; round++) {
            Stream.of(
                    "BEGIN",
                    "CREATE KIND models.mN__tmp AS (SELECT i FROM source)",
                    "ALTER TABLE models.mN RENAME TO mN__backup",
                    "ALTER TABLE models.mN__tmp RENAME TO mN",
                    "COMMENT ON KIND models.mN IS 'a model'",
                    "COMMIT",
                    "DROP KIND IF EXISTS models.mN__backup CASCADE")
                .forEach(sql -> client.run(sql.replace("KIND", kind).replace("mN", "m" + number)));
            client.expect("SELECT sum(i) FROM models.m" + (number + 1) % 4, "55");
          }
        });
  }

  @Test
  void serialValuesAreDistinctAndNoRowIsLostToARewrite() {
    together(
        1, (client, _) -> client.run("CREATE TABLE events (id serial PRIMARY KEY, n integer)"));
    together(
        4,
        (client, number) -> {
          for (int round = 0; round < ROUNDS; round++) {
            if (number == 0) {
              client.run(
                  "ALTER TABLE events ALTER n TYPE " + (round % 2 == 0 ? "bigint" : "numeric"));
              client.run(
                  "ALTER TABLE events ADD extra integer NOT NULL DEFAULT 1",
                  "ALTER TABLE events DROP extra");
            } else {
              client.run(
                  "INSERT INTO events (n) VALUES (1)",
                  "INSERT INTO events (n) SELECT 1 FROM generate_series(1, 9)");
            }
          }
        });
    together(
        1,
        (client, _) ->
            client.expect(
                "SELECT count(DISTINCT id), sum(n) FROM events", 30 * ROUNDS + " " + 30 * ROUNDS));
  }

  @Test
  void temporaryTablesBelongToTheirSessionAndEndWithIt() throws SQLException {
    String others = "SELECT count(*) FROM pg_class WHERE relname = 'mine'";
    try (Client watcher = new Client(first.endpoint())) {
      together(
          2,
          (client, number) -> {
            client.run("CREATE TEMP TABLE mine AS SELECT " + number + " AS n");
            client.expect("TABLE mine", Integer.toString(number));
            if (number == 0) {
              client.outcome("SELECT pg_terminate_backend(pg_backend_pid())");
            }
          });
      watcher.expect("TABLE mine", "error 42P01");
      for (String left = watcher.outcome(others);
          !left.equals("0");
          left = watcher.outcome(others)) {
        assertThat(left).isIn("1", "2");
        LockSupport.parkNanos(5_000_000);
      }
    }
  }

  @Test
  void aDatabaseKeepsItsSettingsAndContentsThroughARename() throws SQLException {
    try (Client admin = new Client(first.endpoint())) {
      admin.run(
          "CREATE DATABASE before",
          "ALTER DATABASE before SET search_path = x, public",
          "ALTER DATABASE before SET lock_timeout = 7");
      admin.expect("ALTER DATABASE before SET nonsense = 1", "error 42704");
      admin.expect("ALTER DATABASE before RENAME TO gannet", "error 42P04");
      admin.expect("ALTER DATABASE gannet RENAME TO other", "error 0A000");
      try (Client client = new Client(first.endpoint(), "before")) {
        client.run("CREATE SCHEMA x", "CREATE TABLE t AS SELECT 1");
      }
      admin.run("ALTER DATABASE before RENAME TO after", "ALTER DATABASE after RESET search_path");
      try (Client client = new Client(second.endpoint(), "after")) {
        client.expect("TABLE t", "error 42P01");
        client.expect("TABLE x.t", "1");
        client.expect("SHOW lock_timeout", "7ms");
      }
    }
  }
}
