package dev.gannet.deploy.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.benchmarks.race.Engine;
import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** What was acknowledged survives the end of the process, and nothing else does. */
class CrashTest {
  /** Far more than the network buffers, so the server has worked on most of them when it dies. */
  private static final int UNFINISHED_ROWS = 3_000_000;

  @TempDir Path data;

  @Test
  void loadKilledHalfWayLeavesNothing() throws IOException, SQLException {
    try (GannetProcess gannet = GannetProcess.start(data, "start")) {
      Endpoint server = gannet.awaitReady();
      server.execute("CREATE TABLE t (id integer, note text)");
      server.execute("INSERT INTO t VALUES (-1, 'acknowledged')");
      try (Connection connection = server.connect()) {
        startLoad(connection);
        assertThat(ids(server)).isEqualTo("[[1, -1]]");
        gannet.kill();
      }
    }
    try (GannetProcess gannet = GannetProcess.start(data, "start")) {
      Endpoint server = gannet.awaitReady();
      assertThat(ids(server)).isEqualTo("[[1, -1]]");
      server.execute("INSERT INTO t VALUES (-2, 'after the crash')");
      assertThat(ids(server)).isEqualTo("[[2, -3]]");
    }
  }

  @Test
  void sigtermStopsTheServerEvenDuringALoad() throws IOException, SQLException {
    try (GannetProcess gannet = GannetProcess.start(data, "start")) {
      Endpoint server = gannet.awaitReady();
      assertThat(gannet.printed())
          .as("no warnings come before the ready line")
          .matches("REST API: .*\\nready: .*\\n");
      server.execute("CREATE TABLE t AS SELECT -1 AS id, 'acknowledged' AS note");
      try (Connection connection = server.connect()) {
        startLoad(connection);
        assertThat(gannet.terminate()).as("the JVM's status for SIGTERM").isEqualTo(143);
      }
    }
    try (GannetProcess gannet = GannetProcess.start(data, "start")) {
      assertThat(ids(gannet.awaitReady())).isEqualTo("[[1, -1]]");
    }
  }

  private static void startLoad(Connection connection) throws SQLException {
    CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY t FROM STDIN");
    for (int id = 0; id < UNFINISHED_ROWS; id += 1000) {
      byte[] rows = (id + "\tnever acknowledged\n").repeat(1000).getBytes(UTF_8);
      copy.writeToCopy(rows, 0, rows.length);
    }
    copy.flushCopy();
  }

  private static String ids(Endpoint server) throws SQLException {
    try (Connection connection = server.connect()) {
      return new Engine("Gannet", connection).fetch("SELECT count(*), sum(id) FROM t").toString();
    }
  }
}
