package dev.gannet.deploy.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExtendedQueryTest extends ServerTestBase {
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
  void typesThatAreLeftOpenAreInferred() throws IOException {
    client.send('P', "s", "SELECT $1 + 1, $2 + 1, $3", (short) 2, 20, 0).send('D', 'S', "s");
    assertThat(client.sync()).containsExactly("1", "t 20,23,25", "T", "Z I");
  }

  @Test
  void typeThatGannetLacksIsNamed() throws IOException {
    assertThat(client.send('P', "", "SELECT $1", (short) 1, 869).sync()).startsWith("E 0A000");
    assertThat(client.errorField('M')).contains("869");
  }

  @Test
  void portalsTakeTurns() throws IOException {
    client.parse("s", "SELECT i FROM generate_series(1, 3) AS i ORDER BY i");
    client.bind("a", "s").bind("b", "s").execute("a", 2).execute("b", 1);
    client.execute("a", 2).execute("a", 2).execute("b", 2);
    assertThat(client.sync())
        .containsExactly(
            "1",
            "2",
            "2",
            "D 1",
            "D 2",
            "s",
            "D 1",
            "s",
            "D 3",
            "C SELECT 1",
            "C SELECT 0",
            "D 2",
            "D 3",
            "s",
            "Z I");
    assertThat(client.execute("b", 0).sync()).containsExactly("E 34000", "Z I");
  }

  @Test
  void suspendedPortalsDoNotHoldUpOtherQueries() throws IOException {
    client.query("BEGIN");
    client.parse("s", FLOOD);
    for (int i = 0; i < 20; i++) {
      client.bind("p" + i, "s").execute("p" + i, 1);
    }
    assertThat(client.sync()).endsWith("s", "Z T");
    assertThat(elsewhere("SELECT count(*) FROM generate_series(1, 3000000)")).contains("D 3000000");
    assertThat(client.query("COMMIT")).containsExactly("C COMMIT", "Z I");
  }

  @Test
  void portalReadsTheRowsOfTheMomentItWasBound() throws IOException {
    client.query("CREATE TABLE early (n int); BEGIN");
    client.parse("s", "SELECT count(*) FROM early").bind("p", "s");
    assertThat(client.run("INSERT INTO early VALUES (1)").execute("p", 0).sync()).contains("D 0");
  }

  @Test
  void errorSkipsToSyncAndUndoesWhatCameBefore() throws IOException {
    client.query("CREATE TABLE a (n int)");
    client.run("INSERT INTO a VALUES (1)").run("SELECT nothing").run("INSERT INTO a VALUES (2)");
    assertThat(client.sync()).containsExactly("1", "2", "C INSERT 0 1", "E 42703", "Z I");
    assertThat(client.query("SELECT count(*) FROM a")).contains("D 0");
  }

  @Test
  void nothingIsCommittedBeforeSync() throws IOException {
    client.query("CREATE TABLE b (n int)");
    client.run("INSERT INTO b VALUES (1)").send('H');
    assertThat(List.of(client.reply(), client.reply(), client.reply())).endsWith("C INSERT 0 1");
    assertThat(elsewhere("SELECT count(*) FROM b")).contains("D 0");
    client.sync();
    assertThat(elsewhere("SELECT count(*) FROM b")).contains("D 1");
  }

  @Test
  void portalThatWritesRunsOnce() throws IOException {
    client.query("CREATE TABLE c (n int)");
    assertThat(client.run("INSERT INTO c VALUES (1)").execute("", 0).sync())
        .endsWith("E 55000", "Z I");
  }

  @Test
  void statementFollowsItsTableUntilItsResultChanges() throws IOException {
    client.query("CREATE TABLE d AS SELECT 1 AS n");
    client.parse("s", "SELECT * FROM d").sync();
    elsewhere("DROP TABLE d; CREATE TABLE d AS SELECT 2 AS n");
    assertThat(client.bind("", "s").execute("", 0).sync()).contains("D 2");
    elsewhere("DROP TABLE d; CREATE TABLE d AS SELECT 'two' AS n");
    assertThat(client.bind("", "s").execute("", 0).sync()).containsExactly("E 0A000", "Z I");
  }

  @Test
  void parametersKeepTheirTypesWhenATableChanges() throws IOException {
    client.query("CREATE TABLE e (n int)");
    client.parse("s", "INSERT INTO e VALUES ($1)").sync();
    client.query("DROP TABLE e; CREATE TABLE e (n numeric(4, 1))");
    client
        .send('B', "", "s", (short) 1, (short) 1, (short) 1, 4, 7, (short) 0)
        .execute("", 0)
        .sync();
    assertThat(client.query("SELECT n FROM e")).contains("D 7.0");
  }

  @Test
  void namesAreCheckedAndFreed() throws IOException {
    assertThat(client.parse("s", "SELECT 1").parse("s", "SELECT 2").sync()).contains("E 42P05");
    assertThat(client.bind("p", "s").bind("p", "s").sync()).contains("E 42P03");
    assertThat(client.send('C', 'S', "s").bind("", "s").sync())
        .containsExactly("3", "E 26000", "Z I");
    client.parse("s", "SELECT 1").sync();
    client.query("DISCARD ALL");
    assertThat(client.bind("", "s").sync()).startsWith("E 26000");
  }

  @Test
  void oneStatementOrNone() throws IOException {
    assertThat(client.parse("", "SELECT 1; SELECT 2").sync()).startsWith("E 42601");
    assertThat(client.run("").send('D', 'P', "").sync()).containsExactly("1", "2", "I", "n", "Z I");
  }

  @Test
  void badValuesAreRefused() throws IOException {
    client.parse("s", "SELECT $1::int").sync();
    assertThat(client.bind("", "s").sync()).startsWith("E 08P01");
    client.send('B', "", "s", (short) 0, (short) 1, 1, 'x', (short) 0);
    assertThat(client.sync()).startsWith("E 22P02");
    client.send('B', "", "s", (short) 0, (short) 1, 1, '\377', (short) 0);
    assertThat(client.sync()).startsWith("E 22021");
    client.send('B', "", "s", (short) 1, (short) 1, (short) 1, 8, 0, 0, (short) 0);
    assertThat(client.sync()).startsWith("E 22P03");
  }

  @Test
  void copyGoesBothWays() throws IOException {
    client.query("CREATE TABLE f (n int)");
    assertThat(client.run("COPY f FROM STDIN").sync()).containsExactly("1", "2", "G");
    assertThat(client.copyData("1\n2").copyData("3\n").send('c').sync())
        .containsExactly("C COPY 2", "Z I");
    assertThat(client.run("COPY (SELECT n FROM f ORDER BY n) TO STDOUT").sync())
        .containsExactly("1", "2", "H", "d 1\n", "d 23\n", "c", "C COPY 2", "Z I");
  }

  @Test
  void updateKeepsAColumnThatWasAddedAfterItWasBound() throws IOException {
    client.query("CREATE TABLE widened AS SELECT 1 AS a");
    client.query("BEGIN");
    client.parse("s", "UPDATE widened SET a = a + 1").bind("p", "s").sync();
    elsewhere("ALTER TABLE widened ADD b int; UPDATE widened SET b = 7");
    client.query("SELECT 1");
    assertThat(client.execute("p", 0).sync()).containsExactly("C UPDATE 1", "Z T");
    assertThat(client.query("SELECT a, b FROM widened")).contains("D 2,7");
  }

  @Test
  void insertThatHasSentRowsMakesDefinitionsWait() throws IOException {
    client.query("CREATE TABLE returned (n int)");
    runWithoutSync("INSERT INTO returned VALUES (1) RETURNING n");
    assertThat(elsewhere("SET lock_timeout = 1; TRUNCATE returned")).contains("E 55P03");
    assertThat(client.sync()).containsExactly("Z I");
  }

  @Test
  void executeOfAnInsertRunsAgainIfDefinitionsOvertakeIt() throws IOException {
    client.query("CREATE TABLE overtaken (n int); PREPARE one AS INSERT INTO overtaken VALUES (1)");
    runWithoutSync("EXECUTE one");
    assertThat(elsewhere("TRUNCATE overtaken")).contains("C TRUNCATE TABLE");
    assertThat(client.sync()).containsExactly("Z I");
    assertThat(client.query("SELECT count(*) FROM overtaken")).contains("D 1");
  }

  private void runWithoutSync(String sql) throws IOException {
    client.run(sql).send('H');
    for (String reply = client.reply(); !reply.startsWith("C "); reply = client.reply()) {
      assertThat(reply).matches("1|2|D .*");
    }
  }

  @Test
  void everyColumnOfTheWidestTableMayHaveConstraints() throws IOException {
    String columns =
        IntStream.rangeClosed(1, 1_600)
            .mapToObj(i -> "c%d int NOT NULL DEFAULT 1 CHECK (c%d > 0)".formatted(i, i))
            .collect(Collectors.joining(", "));
    assertThat(client.query("CREATE TABLE widest (" + columns + ")")).contains("C CREATE TABLE");
    assertThat(
            client.query("SELECT count(*) FROM pg_constraint WHERE conrelid = 'widest'::regclass"))
        .contains("D 3200");
    client.query("DROP TABLE widest");
  }
}
