package dev.gannet.deploy.protocol;

import static dev.gannet.deploy.protocol.WireClient.CLOSED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever a client does wrong, it gets an error, commits nothing and harms no other client. */
class BadInputTest extends ServerTestBase {
  private static final String MANY_ROWS = "1234567\n".repeat(50_000);

  private WireClient client;

  @BeforeEach
  void connect() throws IOException {
    client = wire();
    client.query("DROP TABLE IF EXISTS t; CREATE TABLE t (n int)");
  }

  @AfterEach
  void nothingWasCommitted() throws IOException {
    client.close();
    assertThat(elsewhere("SELECT count(*) FROM t")).contains("D 0");
  }

  @Test
  void otherProtocol() throws IOException {
    try (WireClient browser = new WireClient(server.port())) {
      browser.write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
      assertThat(browser.replies()).containsExactly("E 08P01 fatal", CLOSED);
    }
  }

  @Test
  void garbageInATransaction() throws IOException {
    client.query("BEGIN; INSERT INTO t VALUES (1)");
    client.write("?".getBytes(UTF_8));
    assertThat(client.replies()).containsExactly("E 08P01 fatal", CLOSED);
  }

  @Test
  void garbageWhileAQueryRuns() throws IOException {
    startEndlessInsert();
    client.write(new byte[] {'Q', -1, -1, -1, -1});
    assertThat(client.replies()).endsWith("E 08P01 fatal", CLOSED);
  }

  @Test
  void invalidUtf8FailsOnlyItsTransaction() throws IOException {
    client.query("BEGIN; INSERT INTO t VALUES (1)");
    assertThat(client.send('Q', '\303', "(").replies()).containsExactly("E 22021", "Z E");
    assertThat(client.query("COMMIT")).containsExactly("C ROLLBACK", "Z I");
  }

  @Test
  void truncatedBind() throws IOException {
    client.run("INSERT INTO t VALUES (1)").send('B', "", "").execute("", 0);
    assertThat(client.sync()).endsWith("E 08P01", "Z I");
  }

  @Test
  void deepNesting() throws IOException {
    String sql = "SELECT " + "(".repeat(200_000) + "1" + ")".repeat(200_000);
    assertThat(client.query(sql)).containsExactly("E 54001", "Z I");
  }

  @Test
  void copyFail() throws IOException {
    startCopy();
    assertThat(client.send('f', "changed my mind").replies()).containsExactly("E 57014", "Z I");
    assertThat(client.errorField('M')).contains("changed my mind");
  }

  @Test
  void queryInTheMiddleOfACopy() throws IOException {
    startCopy();
    assertThat(client.query("SELECT 1")).containsExactly("E 08P01 fatal", CLOSED);
  }

  @Test
  void badRowIsReportedBeforeTheCopyEnds() throws IOException {
    assertThat(client.query("COPY t FROM STDIN")).containsExactly("G");
    client.copyData("1\nbird\n").copyData(MANY_ROWS.repeat(4));
    assertThat(client.replies()).containsExactly("E 22P02", "Z I");
    assertThat(client.errorField('W')).isEqualTo("COPY t, line 2, column n: \"bird\"");

    client.copyData(MANY_ROWS).send('c');
    assertThat(client.query("SELECT 1")).containsExactly("T", "D 1", "C SELECT 1", "Z I");
  }

  @Test
  void cancelNeedsTheSecretAndARunningStatement() throws IOException {
    client.cancel(0);
    startCopy();
    client.cancel(1);
    assertThat(client.send('f', "still running").replies()).startsWith("E 57014");
    assertThat(client.errorField('M')).contains("still running");

    startCopy();
    client.cancel(0);
    assertThat(client.replies()).containsExactly("E 57014", "Z I");
    assertThat(client.errorField('M')).contains("user request");
  }

  @Test
  void cancelReachesAQueryWhoseClientHasStoppedReading() throws IOException {
    assertThat(client.send('Q', "INSERT INTO t VALUES (1); " + FLOOD).reply())
        .isEqualTo("C INSERT 0 1");
    assertThat(client.reply()).isEqualTo("T");
    client.cancel(0);
    assertThat(client.repliesAfterRows()).containsExactly("E 57014", "Z I");
  }

  @Test
  void droppedConnectionsEndTheirWork() throws IOException {
    client.query("CREATE DATABASE abandoned");
    for (String sql : List.of(ENDLESS, FLOOD, "COPY u FROM STDIN")) {
      try (WireClient leaver = new WireClient(server.port())) {
        leaver.open(3 << 16, "user", "gannet", "database", "abandoned", "");
        leaver.replies();
        leaver
            .parse("", "SELECT 1")
            .send('H')
            .send('Q', "CREATE TABLE u (n int); " + sql)
            .copyData(MANY_ROWS);
        assertThat(leaver.reply()).isEqualTo("1");
      }
    }
    // It succeeds only when their sessions have ended.
    assertThat(client.query("DROP DATABASE abandoned")).startsWith("C DROP DATABASE");
  }

  @Test
  void droppedConnectionInACopy() throws IOException {
    startCopy();
  }

  private void startCopy() throws IOException {
    assertThat(client.query("COPY t FROM STDIN")).containsExactly("G");
    client.copyData(MANY_ROWS.repeat(3));
  }

  private void startEndlessInsert() throws IOException {
    client.parse("", "INSERT INTO t " + ENDLESS).send('H').bind("", "").execute("", 0).send('S');
    assertThat(client.reply()).isEqualTo("1");
  }
}
