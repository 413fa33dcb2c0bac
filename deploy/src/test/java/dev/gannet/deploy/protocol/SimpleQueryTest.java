package dev.gannet.deploy.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SimpleQueryTest extends ServerTestBase {
  private WireClient client;

  @BeforeEach
  void connect() throws IOException {
    client = wire();
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
  }

  @Test
  void emptyQuery() throws IOException {
    assertThat(client.query(" ; -- nothing")).containsExactly("I", "Z I");
  }

  @Test
  void statementsOfOneMessageAreOneTransaction() throws IOException {
    assertThat(
            client.query(
                "CREATE TABLE a (n int); INSERT INTO a VALUES (1); SELECT 1 / (n - 1) FROM a"))
        .containsExactly("C CREATE TABLE", "C INSERT 0 1", "T", "E 22012", "Z I");
    assertThat(client.query("SELECT * FROM a")).containsExactly("E 42P01", "Z I");
  }

  @Test
  void syntaxErrorAnywhereRunsNothing() throws IOException {
    assertThat(client.query("SELECT 1; SELEC 2")).containsExactly("E 42601", "Z I");
  }

  @Test
  void commitWithinAMessageKeepsWhatCameBefore() throws IOException {
    assertThat(
            client.query(
                "CREATE TABLE b (n int); COMMIT; INSERT INTO b VALUES (1); SELECT nothing"))
        .containsExactly("C CREATE TABLE", "N 25P01", "C COMMIT", "C INSERT 0 1", "E 42703", "Z I");
    assertThat(client.query("SELECT * FROM b")).containsExactly("T", "C SELECT 0", "Z I");
  }

  @Test
  void commitOfAFailedBlockRollsBack() throws IOException {
    assertThat(client.query("BEGIN; CREATE TABLE c (n int)")).endsWith("Z T");
    assertThat(client.query("SELECT nothing")).endsWith("Z E");
    assertThat(client.query("COMMIT")).containsExactly("C ROLLBACK", "Z I");
    assertThat(client.query("SELECT * FROM c")).startsWith("E 42P01");
  }

  @Test
  void conflictAtCommitComesInPlaceOfTheTag() throws IOException {
    client.query("BEGIN; CREATE TABLE d (n int)");
    elsewhere("CREATE TABLE d (word text)");
    assertThat(client.query("COMMIT")).containsExactly("E 42P07", "Z I");
  }

  @Test
  void isolationLevelsDecideWhichCommitsAreSeen() throws IOException {
    client.query("CREATE TABLE e (n int)");
    client.query("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM e");
    elsewhere("INSERT INTO e VALUES (1)");
    assertThat(client.query("SELECT count(*) FROM e; COMMIT")).contains("D 0");

    client.query("BEGIN; INSERT INTO e VALUES (2)");
    assertThat(elsewhere("INSERT INTO e VALUES (4); SELECT sum(n) FROM e")).contains("D 5");
    assertThat(client.query("SELECT sum(n) FROM e; COMMIT")).contains("D 7");
  }

  @Test
  void positionCountsCharactersOfTheWholeMessage() throws IOException {
    client.query("SELECT '🐦'; SELECT beak");
    assertThat(client.errorField('P')).isEqualTo("20");
  }

  @Test
  void changedSettingsAreReported() throws IOException {
    assertThat(client.query("BEGIN; SET application_name = 'x'")).contains("S application_name=x");
    assertThat(client.query("ROLLBACK"))
        .containsExactly("C ROLLBACK", "S application_name=", "Z I");
  }

  @Test
  void noticesFollowClientMinMessages() throws IOException {
    assertThat(client.query("DROP TABLE IF EXISTS none")).startsWith("N 00000");
    client.query("SET client_min_messages = warning");
    assertThat(client.query("DROP TABLE IF EXISTS none")).startsWith("C DROP TABLE");
  }

  @Test
  void explainAnalyzeRunsItsStatementAndExplainDoesNot() throws IOException {
    client.query("CREATE TABLE f (n int); SET executors = 2");
    assertThat(client.query("EXPLAIN INSERT INTO f VALUES (1)")).endsWith("C EXPLAIN", "Z I");
    assertThat(client.query("EXPLAIN CREATE TABLE g AS SELECT 1")).endsWith("C EXPLAIN", "Z I");
    client.query("EXPLAIN ANALYZE INSERT INTO f VALUES (2)");

    assertThat(client.query("SELECT sum(n) FROM f")).contains("D 2");
    assertThat(client.query("SELECT * FROM g")).startsWith("E 42P01");
    assertThat(
            String.join("\n", client.query("EXPLAIN ANALYZE SELECT n, count(*) FROM f GROUP BY n")))
        .contains("Executors: 2", "Planning Time:", "Execution Time:");
  }

  @Test
  void databaseInUseIsDroppedOnlyByForce() throws IOException {
    assertThat(client.query("CREATE DATABASE busy; SELECT 1")).startsWith("E 25001");
    assertThat(client.query("CREATE DATABASE busy")).startsWith("C CREATE DATABASE");
    assertThat(client.query("DROP DATABASE gannet")).startsWith("E 55006");
    try (WireClient user = new WireClient(server.port())) {
      user.open(3 << 16, "user", "gannet", "database", "busy", "");
      user.replies();
      assertThat(client.query("DROP DATABASE busy WITH (FORCE)")).startsWith("C DROP DATABASE");
      assertThat(user.replies()).containsExactly("E 57P01 fatal", WireClient.CLOSED);
    }
  }
}
