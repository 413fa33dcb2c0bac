package dev.gannet.deploy.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gannet.testing.Endpoint;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schedules of two or three clients that PostgreSQL and Gannet must answer alike. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class IsolationContract {
  static final String ALL = "SELECT id, n FROM t ORDER BY id";
  private static final String WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted";

  Client a;
  Client b;
  Client c;
  private Client watcher;
  private int schemas;

  /** The servers of the first client and of the others, which may be two coordinators. */
  abstract Endpoint first();

  abstract Endpoint second();

  @BeforeEach
  void connect() throws SQLException {
    a = new Client(first());
    b = new Client(second());
    c = new Client(second());
    watcher = new Client(first());
    String schema = "s" + ++schemas;
    a.run("CREATE SCHEMA " + schema);
    List.of(a, b, c)
        .forEach(
            client -> client.run("SET search_path = " + schema, "SET deadlock_timeout = '50ms'"));
    a.run(
        "CREATE TABLE t (id integer PRIMARY KEY, n integer)",
        "INSERT INTO t VALUES (1, 10), (2, 20)",
        "CREATE TABLE u (x integer)",
        "INSERT INTO u VALUES (0)");
  }

  @AfterEach
  void disconnect() throws SQLException {
    for (Client client : List.of(a, b, c, watcher)) {
      client.close();
    }
  }

  /** Starts a statement, and returns once it waits for a lock. */
  CompletableFuture<String> blocked(Client client, String sql) {
    int before = Integer.parseInt(watcher.outcome(WAITING));
    CompletableFuture<String> outcome = client.start(sql);
    while (Integer.parseInt(watcher.outcome(WAITING)) <= before) {
      assertThat(outcome).as(sql).isNotDone();
      LockSupport.parkNanos(2_000_000);
    }
    return outcome;
  }

  @Test
  void readCommittedSeesEachCommitWholeAndNothingBefore() {
    a.run(
        "BEGIN",
        "UPDATE t SET n = n + 1",
        "INSERT INTO u VALUES (1)",
        "CREATE TABLE v (x integer)");
    String both = "SELECT sum(n), (SELECT count(*) FROM u) FROM t";
    b.run("BEGIN");
    b.expect(both, "30 1");
    c.expect("TABLE v", "error 42P01");
    a.run("COMMIT");
    b.expect(both, "32 2");
    b.expect("TABLE v", "");
  }

  @Test
  void repeatableReadKeepsTheSnapshotOfItsFirstQuery() {
    b.run("BEGIN ISOLATION LEVEL REPEATABLE READ");
    a.run("UPDATE t SET n = 11 WHERE id = 1");
    b.run("SELECT 1");
    a.run("DELETE FROM t WHERE id = 2", "INSERT INTO t VALUES (3, 30)");
    b.expect(ALL, "1 11, 2 20");
    b.expect("UPDATE t SET n = 12 WHERE id = 1", "1");
    b.run("COMMIT");
    b.expect(ALL, "1 12, 3 30");
  }

  @Test
  void anUpdateWaitsAndThenSeesTheNewRow() {
    String waiter = b.outcome("SELECT pg_backend_pid()");
    a.run("BEGIN", "UPDATE t SET n = n + 1 WHERE id = 1");
    var update = blocked(b, "UPDATE t SET n = n * 2 WHERE id = 1");
    a.expect("SELECT pg_blocking_pids(" + waiter + ") = ARRAY[pg_backend_pid()]", "t");
    a.run("COMMIT");
    assertThat(update.join()).isEqualTo("1");
    a.expect(ALL, "1 22, 2 20");
  }

  @ParameterizedTest
  @CsvSource({
    "REPEATABLE READ, COMMIT, error 40001",
    "REPEATABLE READ, ROLLBACK, 1",
    "SERIALIZABLE, COMMIT, error 40001",
    "READ COMMITTED, COMMIT, 0"
  })
  void updatingARowThatAnotherDeletes(String level, String end, String expected) {
    a.run("BEGIN", "DELETE FROM t WHERE id = 1");
    b.run("BEGIN ISOLATION LEVEL " + level);
    var update = blocked(b, "UPDATE t SET n = 0 WHERE id = 1");
    a.run(end);
    assertThat(update.join()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"REPEATABLE READ, 0", "SERIALIZABLE, error 40001"})
  void writeSkew(String level, String secondCommit) {
    a.run("BEGIN ISOLATION LEVEL " + level, "INSERT INTO u SELECT sum(n) FROM t");
    b.run("BEGIN ISOLATION LEVEL " + level, "INSERT INTO t SELECT 3, count(*) FROM u");
    a.run("COMMIT");
    b.expect("COMMIT", secondCommit);
  }

  @Test
  void serializableReadersAndWritersOfOtherTablesCommit() {
    a.run("BEGIN ISOLATION LEVEL SERIALIZABLE", "UPDATE u SET x = x + 1");
    c.run("BEGIN ISOLATION LEVEL SERIALIZABLE", ALL);
    b.run("BEGIN ISOLATION LEVEL SERIALIZABLE", "UPDATE t SET n = n + 1", "COMMIT");
    a.run("COMMIT");
    c.expect(ALL, "1 10, 2 20");
    c.run("COMMIT");
  }

  @Test
  void insertsWaitNeitherForEachOtherNorForUpdates() {
    a.run("BEGIN", "INSERT INTO t VALUES (3, 30)", "UPDATE t SET n = 0 WHERE id = 1");
    b.run("BEGIN", "INSERT INTO t VALUES (4, 40)");
    c.run("INSERT INTO t VALUES (5, 50)");
    b.run("COMMIT");
    a.run("COMMIT");
    c.expect(ALL, "1 0, 2 20, 3 30, 4 40, 5 50");
  }

  @Test
  void anUpsertWaitsForTheInsertOfItsKey() {
    a.run("BEGIN", "INSERT INTO t VALUES (3, 30)");
    var upsert =
        blocked(b, "INSERT INTO t VALUES (3, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + 1");
    a.run("COMMIT");
    assertThat(upsert.join()).isEqualTo("1");
    c.expect("SELECT n FROM t WHERE id = 3", "31");
  }

  @Test
  void forUpdateMakesReadThenWriteSafe() {
    String read = "SELECT n FROM t WHERE id = 1 FOR UPDATE";
    a.run("BEGIN", read);
    c.expect(read + " NOWAIT", "error 55P03");
    c.run("BEGIN ISOLATION LEVEL REPEATABLE READ", ALL);
    var locked = blocked(b, read);
    a.run("UPDATE t SET n = 11 WHERE id = 1", "COMMIT");
    assertThat(locked.join()).isEqualTo("11");
    c.expect(read, "error 40001");
  }

  @Test
  void forShareAdmitsSharersAndKeepsWritersOut() {
    a.run("BEGIN", "SELECT * FROM t FOR SHARE");
    b.run("SELECT * FROM t FOR SHARE NOWAIT");
    var delete = blocked(b, "DELETE FROM t");
    a.run("ROLLBACK");
    assertThat(delete.join()).isEqualTo("2");
  }

  @Test
  void lockModesConflictAsInPostgres() {
    List<String> modes =
        List.of(
            "ACCESS SHARE",
            "ROW SHARE",
            "ROW EXCLUSIVE",
            "SHARE UPDATE EXCLUSIVE",
            "SHARE",
            "SHARE ROW EXCLUSIVE",
            "EXCLUSIVE",
            "ACCESS EXCLUSIVE");
    List<String> conflicts = new ArrayList<>();
    for (String held : modes) {
      a.run("BEGIN", "LOCK t IN " + held + " MODE");
      StringBuilder row = new StringBuilder();
      for (String wanted : modes) {
        b.run("BEGIN");
        row.append(
            b.outcome("LOCK t IN " + wanted + " MODE NOWAIT").equals("error 55P03") ? 'X' : '.');
        b.run("ROLLBACK");
      }
      conflicts.add(row.toString());
      a.run("ROLLBACK");
    }
    assertThat(conflicts)
        .containsExactly(
            ".......X",
            "......XX",
            "....XXXX",
            "...XXXXX",
            "..XX.XXX",
            "..XXXXXX",
            ".XXXXXXX",
            "XXXXXXXX");
  }

  @Test
  void lockComesBeforeTheSnapshot() {
    a.run("BEGIN", "INSERT INTO u VALUES (1)");
    b.run("BEGIN ISOLATION LEVEL REPEATABLE READ");
    var lock = blocked(b, "LOCK u IN SHARE MODE");
    var insert = blocked(c, "INSERT INTO u VALUES (2)");
    a.run("COMMIT");
    lock.join();
    b.expect("SELECT max(x) FROM u", "1");
    b.run("COMMIT");
    assertThat(insert.join()).isEqualTo("1");
  }

  @Test
  void aWaitEndsByTimeoutOrCancel() throws SQLException {
    a.run("BEGIN", "DELETE FROM t");
    b.run("SET lock_timeout = '30ms'");
    b.expect("DELETE FROM t", "error 55P03");
    b.run("RESET lock_timeout");
    var delete = blocked(b, "DELETE FROM t");
    b.cancel();
    assertThat(delete.join()).isEqualTo("error 57014");
    c.run("BEGIN", "SET LOCAL statement_timeout = '200ms'");
    c.expect("DELETE FROM t", "error 57014");
  }

  @Test
  void aDeadlockOfThreeHasOneVictim() {
    a.run("CREATE TABLE v AS SELECT 0 AS x", "BEGIN", "DELETE FROM t");
    b.run("BEGIN", "DELETE FROM u");
    c.run("BEGIN", "DELETE FROM v");
    var outcomes =
        List.of(
            blocked(a, "DELETE FROM u; ROLLBACK"),
            blocked(b, "DELETE FROM v; ROLLBACK"),
            c.start("DELETE FROM t; ROLLBACK"));
    assertThat(
            outcomes.stream()
                .map(CompletableFuture::join)
                .filter(outcome -> outcome.startsWith("error")))
        .containsExactly("error 40P01");
  }

  @Test
  void locksEndWithTheirSavepointAnErrorOrTheConnection() throws SQLException {
    a.run("BEGIN", "DELETE FROM u", "SAVEPOINT s", "DELETE FROM t");
    var update = blocked(b, "UPDATE t SET n = 1");
    a.run("ROLLBACK TO s");
    assertThat(update.join()).isEqualTo("2");
    a.run("DELETE FROM t");
    update = blocked(b, "UPDATE t SET n = 2");
    a.expect("SELECT 1 / 0", "error 22012");
    assertThat(update.join()).isEqualTo("2");
    update = blocked(b, "UPDATE u SET x = 3");
    a.close();
    assertThat(update.join()).isEqualTo("1");
  }

  @Test
  void aCursorOutlivesTheSavepointsAfterItButNotThoseBefore() throws SQLException {
    try (Connection connection = first().connect();
        Statement outer = connection.createStatement();
        Statement inner = connection.createStatement();
        Statement failing = connection.createStatement()) {
      connection.setAutoCommit(false);
      outer.setFetchSize(1);
      inner.setFetchSize(1);
      ResultSet kept = outer.executeQuery("SELECT generate_series(1, 9)");
      Savepoint savepoint = connection.setSavepoint();
      ResultSet lost = inner.executeQuery("SELECT generate_series(1, 9)");
      assertThat(kept.next() && lost.next()).isTrue();
      assertThat(stateOf(() -> failing.execute("SELECT 1 / 0"))).isEqualTo("22012");
      assertThat(stateOf(kept::next)).isEqualTo("25P02");
      connection.rollback(savepoint);
      assertThat(kept.next()).isTrue();
      assertThat(kept.getInt(1)).isEqualTo(2);
      assertThat(stateOf(lost::next)).isEqualTo("34000");
    }
  }

  private static String stateOf(ThrowingCallable failing) {
    return catchThrowableOfType(SQLException.class, failing).getSQLState();
  }

  @Test
  void anIdleTransactionIsEndedAndFreesItsLocks() {
    a.run("BEGIN", "DELETE FROM t", "SET idle_in_transaction_session_timeout = '50ms'");
    b.expect("UPDATE t SET n = 0", "2");
    assertThat(a.outcome("COMMIT")).startsWith("error");
    c.run("SET transaction_timeout = '500ms'");
    // On a slow machine, this is what the time runs out in.
    c.outcome("BEGIN; DELETE FROM u");
    b.expect("UPDATE u SET x = 1", "1");
    assertThat(c.outcome("COMMIT")).startsWith("error");
  }

  @Test
  void ddlWaitsForWritersAndWritersSeeIt() {
    a.run("BEGIN", "INSERT INTO u VALUES (1)");
    var retype = blocked(b, "ALTER TABLE u ALTER x TYPE numeric USING x + 0.5");
    var insert = blocked(c, "INSERT INTO u VALUES (2.25)");
    a.run("COMMIT");
    assertThat(retype.join()).isEqualTo("0");
    assertThat(insert.join()).isEqualTo("1");
    a.expect("SELECT x FROM u ORDER BY x", "0.5, 1.5, 2.25");
  }

  @Test
  void aConstraintIsCheckedAgainstTheRowsThatItWaitedFor() {
    a.run("BEGIN", "INSERT INTO u VALUES (0)");
    var unique = blocked(b, "CREATE UNIQUE INDEX ON u (x)");
    a.run("COMMIT");
    assertThat(unique.join()).isEqualTo("error 23505");
  }

  @Test
  void aWriterThatWaitedFindsTheTableTruncatedReplacedOrGone() {
    a.run("BEGIN", "TRUNCATE t", "INSERT INTO t VALUES (7, 70)");
    var write = blocked(b, "UPDATE t SET n = n + 1");
    a.run("COMMIT");
    assertThat(write.join()).isEqualTo("1");
    a.run("BEGIN", "DROP TABLE u", "CREATE TABLE u (x text, y integer DEFAULT 5)");
    write = blocked(b, "INSERT INTO u VALUES ('1')");
    a.run("COMMIT");
    assertThat(write.join()).isEqualTo("1");
    a.expect("SELECT n, x, y FROM t, u", "71 1 5");
    a.run("BEGIN", "DROP TABLE u");
    write = blocked(b, "DELETE FROM u");
    a.run("COMMIT");
    assertThat(write.join()).isEqualTo("error 42P01");
  }

  @Test
  void singleInsertsNeverFailForDdlThatRacesThem() {
    CompletableFuture<?> ddl =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 15; i++) {
                a.run("TRUNCATE u");
              }
            },
            task -> Thread.ofPlatform().daemon().start(task));
    while (!ddl.isDone()) {
      b.expect("INSERT INTO u VALUES (1)", "1");
    }
    ddl.join();
  }
}
