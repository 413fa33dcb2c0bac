package dev.gannet.deploy.endtoend;

import static dev.gannet.deploy.endtoend.Answers.dataFiles;
import static dev.gannet.deploy.endtoend.Answers.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What SQL test files cannot show of history: parameters, other sessions and databases, and the
 * disk.
 */
class HistoryTest {
  private static final String ROWS = "SELECT n FROM generate_series(1, 5000) n";

  @TempDir Path data;
  private TestServer server;
  private Endpoint gannet;

  @BeforeEach
  void start() {
    server = TestServer.start(data, 1);
    gannet = server.endpoint();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void theTimeMayBeAParameter() throws SQLException {
    gannet.execute("CREATE TABLE t (n integer)");
    try (Connection connection = gannet.connect();
        Statement statement = connection.createStatement();
        PreparedStatement count =
            connection.prepareStatement(
                "SELECT count(*) FROM t FOR SYSTEM_TIME AS OF ? WHERE n >= ?");
        PreparedStatement restore = connection.prepareStatement("RESTORE TABLE t TO ?")) {
      List<OffsetDateTime> times = new ArrayList<>();
      for (int n = 0; n < 8; n++) {
        times.add(OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS));
        statement.execute("INSERT INTO t VALUES (" + n + ")");
      }
      for (int n = 0; n < times.size(); n++) {
        count.setObject(1, times.get(n));
        count.setInt(2, 0);
        try (ResultSet rows = count.executeQuery()) {
          rows.next();
          assertThat(rows.getInt(1)).isEqualTo(n);
        }
      }
      restore.setObject(1, times.get(3));
      restore.execute();
    }
    assertThat(text(gannet, "SELECT count(*) FROM t")).isEqualTo("3");
  }

  @Test
  void vacuumFreesWhatNoCloneOrOpenTransactionNeeds() throws SQLException {
    gannet.execute("ALTER DATABASE gannet SET retention = 0");
    assertThat(text(gannet, "SHOW retention")).isEqualTo("0 days");
    gannet.execute("CREATE TABLE t AS " + ROWS + "; CREATE TABLE copy CLONE t");
    List<Path> shared = dataFiles(data);
    gannet.execute("DROP TABLE t");
    gannet.execute("VACUUM");
    assertThat(dataFiles(data)).isNotEmpty().isEqualTo(shared);
    try (Connection reader = gannet.connect();
        Statement statement = reader.createStatement()) {
      statement.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM gannet.files");
      gannet.execute("DELETE FROM copy WHERE n > 4000");
      gannet.execute("VACUUM");
      assertThat(dataFiles(data)).containsAll(shared);
      assertThat(text(statement, "SELECT max(n) FROM copy")).isEqualTo("5000");
      statement.execute("COMMIT");
    }
    gannet.execute("VACUUM");
    assertThat(dataFiles(data)).hasSize(1).doesNotContainAnyElementsOf(shared);
    assertThat(text(gannet, "SELECT max(n) FROM copy")).isEqualTo("4000");
    gannet.execute("DROP TABLE copy");
    gannet.execute("VACUUM");
    assertThat(dataFiles(data)).isEmpty();
  }

  @Test
  void aDatabaseIsClonedAndUndroppedWhole() throws SQLException {
    gannet.execute(
        "CREATE SCHEMA s; CREATE TABLE s.t (id serial PRIMARY KEY, n integer); INSERT INTO s.t (n) "
            + ROWS
            + "; CREATE VIEW v AS SELECT count(*) AS n, max(id) AS id FROM s.t; CREATE MATERIALIZED"
            + " VIEW m AS TABLE v");
    String loaded = text(gannet, "SELECT clock_timestamp()");
    List<Path> files = dataFiles(data);
    gannet.execute("DELETE FROM s.t WHERE n > 10");
    gannet.execute("CREATE DATABASE present TEMPLATE gannet");
    gannet.execute("CREATE DATABASE early CLONE gannet FOR SYSTEM_TIME AS OF '" + loaded + "'");
    assertThat(dataFiles(data)).isEqualTo(files);
    assertThat(in("early", "INSERT INTO s.t (n) VALUES (0) RETURNING id")).isEqualTo("5001");
    gannet.execute("DROP DATABASE early");
    gannet.execute("VACUUM");
    assertThatThrownBy(() -> in("early", "SELECT 1")).hasMessageContaining("does not exist");
    gannet.execute("UNDROP DATABASE early");
    String summary = "SELECT v.n || ' ' || v.id || ' ' || m.n FROM v, m";
    assertThat(in("early", summary)).isEqualTo("5001 5001 5000");
    assertThat(in("gannet", summary)).isEqualTo("10 10 5000");
    assertThat(in("present", summary)).isEqualTo("10 10 5000");
  }

  private String in(String database, String query) throws SQLException {
    try (Connection connection = gannet.connect(database, Map.of());
        Statement statement = connection.createStatement()) {
      return text(statement, query);
    }
  }
}
