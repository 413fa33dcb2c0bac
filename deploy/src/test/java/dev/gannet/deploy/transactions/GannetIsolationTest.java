package dev.gannet.deploy.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract across two coordinators, and the schedules in which Gannet differs by design. */
class GannetIsolationTest extends IsolationContract {
  @AutoClose private TestServer first;
  @AutoClose private TestServer second;

  @BeforeAll
  void start(@TempDir Path data) {
    first = TestServer.start(data, 1);
    second = TestServer.start(data, 2);
  }

  @Override
  Endpoint first() {
    return first.endpoint();
  }

  @Override
  Endpoint second() {
    return second.endpoint();
  }

  @Test
  void updatesOfDifferentRowsQueue() {
    a.run("BEGIN", "UPDATE t SET n = 0 WHERE id = 1");
    var update = blocked(b, "UPDATE t SET n = 0 WHERE id = 2");
    c.expect(
        "SELECT mode, granted FROM pg_locks ORDER BY granted",
        "RowExclusiveLock f, RowExclusiveLock t");
    a.run("COMMIT");
    assertThat(update.join()).isEqualTo("1");
  }

  @Test
  void readersWaitForNoLock() {
    a.run("BEGIN", "DROP TABLE t");
    b.expect(ALL, "1 10, 2 20");
  }

  @Test
  void ofTwoOpenInsertsOfOneKeyTheSecondCommitFails() {
    a.run("BEGIN", "INSERT INTO t VALUES (3, 30)");
    b.run("BEGIN", "INSERT INTO u VALUES (1)", "INSERT INTO t VALUES (3, 31)");
    a.run("COMMIT");
    b.expect("COMMIT", "error 23505");
    b.expect("SELECT n, (SELECT count(*) FROM u) FROM t WHERE id = 3", "30 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET n = 0",
        "UPDATE t SET n = 0 WHERE n = 31",
        "MERGE INTO t USING (SELECT 31 AS k) s ON n = k WHEN MATCHED THEN UPDATE SET n = 0",
        "ALTER TABLE t ALTER n TYPE numeric",
        "ALTER TABLE t ADD extra serial",
        "CREATE TEMP TABLE twin CLONE t"
      })
  void copyingAnothersRowDoesNotHideThatItHasOnesOwnKey(String copy) {
    a.run("BEGIN", "INSERT INTO t VALUES (3, 30)");
    b.run("INSERT INTO t VALUES (3, 31)");
    a.expect(copy, "error 23505");
    a.run("ROLLBACK");
    c.expect(ALL, "1 10, 2 20, 3 31");
  }

  @Test
  void aKeyThatARollbackBringsBackIsProbedAgain() {
    a.run("BEGIN", "INSERT INTO t VALUES (3, 30), (4, 40)");
    b.run("INSERT INTO t VALUES (3, 31)");
    a.run("SAVEPOINT s", "DELETE FROM t WHERE n = 30", "UPDATE t SET n = 0", "ROLLBACK TO s");
    a.expect("COMMIT", "error 23505");
  }

  @Test
  void anUpsertOfAKeyThatItsSnapshotLacksMayBeRetried() {
    a.run("BEGIN ISOLATION LEVEL REPEATABLE READ", ALL);
    b.run("INSERT INTO t VALUES (3, 31)");
    a.run("INSERT INTO t VALUES (3, 30) ON CONFLICT DO NOTHING");
    a.expect("COMMIT", "error 40001");
  }
}
