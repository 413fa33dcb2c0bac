package dev.gannet.deploy.transactions;

import dev.gannet.deploy.testing.Eventually;
import dev.gannet.deploy.testing.TestServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class CompactionTest {
  private static final String FILES = "SELECT %s FROM gannet.files WHERE table_name = 't'";

  @TempDir Path data;
  @AutoClose private Client client;
  @AutoClose private TestServer server;

  @BeforeEach
  void start() throws SQLException {
    server = TestServer.start(data, 2);
    client = new Client(server.endpoint());
  }

  private void awaitFiles(String condition) {
    Eventually.equal(condition, "t", () -> client.outcome(FILES.formatted(condition)));
  }

  @Test
  void singleRowsMakeNoObjectsAndEndUpInAFewFilesInTheirOrder() {
    client.run("CREATE TABLE t (id integer)");
    for (int id = 0; id < 300; id++) {
      client.run("INSERT INTO t VALUES (" + id + ")");
    }
    awaitFiles("count(*) <= 8");
    client.expect(
        "TABLE t",
        IntStream.range(0, 300).mapToObj(String::valueOf).collect(Collectors.joining(", ")));
    client.expect(FILES.formatted("count(location)"), "0");
    client.run("VACUUM t");
    client.expect(FILES.formatted("format, rows"), "parquet 300");
  }

  @Test
  void aFileThatIsLargelyDeletedIsRewrittenUnasked() {
    client.run(
        "CREATE TABLE t AS SELECT i FROM generate_series(1, 100000) i",
        "DELETE FROM t WHERE i % 2 = 0");
    awaitFiles("sum(rows) = 50000");
    client.expect("SELECT count(*), sum(i % 2) FROM t", "50000 50000");
  }

  /**
   * The open delete hits the right rows only if the rewrite kept them in order, across row groups
   * and files.
   */
  @Test
  void anOpenDeleteFollowsItsRowsThroughALargeRewrite() throws SQLException {
    client.run(
        "CREATE TABLE t AS SELECT i, 'row ' || i AS note FROM generate_series(1, 400000) i",
        "INSERT INTO t VALUES (400001, 'inline')",
        "ALTER TABLE t ADD added integer DEFAULT 7",
        "INSERT INTO t SELECT i, 'more', 7 FROM generate_series(400002, 600000) i",
        "DELETE FROM t WHERE i % 10 = 0");
    try (Client writer = new Client(server.endpoint())) {
      writer.run("BEGIN", "DELETE FROM t WHERE i % 10 = 1");
      client.run("VACUUM t");
      client.expect(FILES.formatted("count(*), sum(rows), sum(deleted_rows)"), "1 540000 0");
      writer.run("COMMIT");
    }
    client.expect("SELECT count(*), min(i % 10), min(added) FROM t", "480000 2 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"})
  void compactionNeitherWaitsForAWriterNorFailsIt(String level) throws SQLException {
    client.run(
        "CREATE TABLE t (id integer PRIMARY KEY, n integer)",
        "INSERT INTO t VALUES (1, 10), (2, 20)",
        "INSERT INTO t VALUES (3, 30), (4, 40)",
        "DELETE FROM t WHERE id = 1");
    try (Client writer = new Client(server.endpoint())) {
      writer.run(
          "BEGIN ISOLATION LEVEL " + level,
          "UPDATE t SET n = 31 WHERE id = 3",
          "INSERT INTO t VALUES (5, 50)");
      client.run("VACUUM t");
      writer.run("SELECT * FROM t FOR UPDATE", "DELETE FROM t WHERE id = 2");
      client.run("VACUUM FULL t");
      writer.run("COMMIT");
    }
    client.expect("SELECT * FROM t ORDER BY id", "3 31, 4 40, 5 50");
  }
}
