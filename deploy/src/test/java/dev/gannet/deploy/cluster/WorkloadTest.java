package dev.gannet.deploy.cluster;

import static dev.gannet.deploy.testing.Sql.ENDLESS;
import static dev.gannet.deploy.testing.Sql.execute;
import static dev.gannet.deploy.testing.Sql.inBackground;
import static dev.gannet.deploy.testing.Sql.outcome;
import static dev.gannet.deploy.testing.Sql.row;
import static dev.gannet.deploy.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.Eventually;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Warehouses, queues and the sessions of several coordinators, in one process. */
class WorkloadTest extends ServerFixture {
  private static final String QUEUE =
      "SELECT rsqholders, rsqwaiters FROM pg_resqueue_status WHERE rsqname = 'q'";
  private static final String DEFAULT =
      "SELECT state, executors, ready_executors, draining_executors FROM gannet.warehouses WHERE"
          + " name = 'default'";

  private void createQueue(String more) throws SQLException {
    execute(
        admin,
        "CREATE RESOURCE QUEUE q WITH (PARENT='pg_root', MEMORY_LIMIT_CLUSTER=50%,"
            + " CORE_LIMIT_CLUSTER=50%, "
            + more
            + ")");
    execute(admin, "CREATE USER analyst RESOURCE QUEUE q");
  }

  private void cancel(String condition) throws SQLException {
    assertThat(rows(admin, "SELECT pg_cancel_backend(pid) FROM gannet.queries WHERE " + condition))
        .isNotEmpty()
        .containsOnly("t");
  }

  @Test
  void aQueueHoldsAcrossCoordinators() throws IOException, SQLException {
    createQueue("ACTIVE_STATEMENTS=1");
    Connection elsewhere = connect(addCoordinator(), "analyst", Map.of());
    CompletableFuture<String> holder = inBackground(connect("analyst"), ENDLESS);
    awaitRows(QUEUE, "1|0");
    assertThat(outcome(elsewhere, "SET statement_timeout = 200; SELECT * FROM one_row"))
        .isEqualTo("57014");
    awaitRows(QUEUE, "1|0");
    CompletableFuture<String> waiter = inBackground(elsewhere, "SELECT * FROM one_row");
    awaitRows(QUEUE, "1|1");
    awaitRows(
        "SELECT coordinator FROM pg_stat_activity WHERE wait_event_type = 'ResourceQueue'",
        "coordinator-1");
    assertThat(row(admin, "SELECT n FROM one_row"))
        .as("another queue, on the same thread")
        .isEqualTo("1");
    assertThat(outcome(admin, "ALTER RESOURCE QUEUE q WITH (ACTIVE_STATEMENTS=2)"))
        .isEqualTo("55006");
    assertThat(waiter).isNotDone();
    cancel("state = 'running' AND role = 'analyst'");
    assertThat(holder.join()).isEqualTo("57014");
    assertThat(waiter.join()).isEqualTo("00000");
    awaitRows(QUEUE, "0|0");
  }

  @Test
  void aSessionWithAnOpenCursorDoesNotWaitForItself() throws SQLException {
    createQueue("ACTIVE_STATEMENTS=1, NVSEG_UPPER_LIMIT=1");
    Connection analyst = connect("analyst");
    analyst.setAutoCommit(false);
    try (PreparedStatement cursor =
        analyst.prepareStatement("SELECT g FROM one_row, generate_series(1, 1000000) g")) {
      cursor.setFetchSize(1);
      assertThat(cursor.executeQuery().next()).isTrue();
      execute(analyst, "SET hawq_rm_stmt_nvseg = 2");
      assertThat(rows(analyst, "EXPLAIN ANALYZE SELECT * FROM one_row"))
          .contains("Executors: 1 (executors is set to 2, but queue q gives it 1)");
    }
  }

  @Test
  void aWarehouseHasExecutorsOfItsOwn() throws SQLException {
    execute(admin, "CREATE WAREHOUSE etl WITH (executors = 1)");
    execute(admin, "SET warehouse = etl");
    assertThat(row(admin, "SELECT n FROM one_row")).isEqualTo("1");
    assertThat(
            row(
                admin,
                "SELECT executors, placement, state FROM gannet.queries WHERE query = 'SELECT n"
                    + " FROM one_row'"))
        .isEqualTo("1|etl-executor-0|finished");
    execute(admin, "DROP WAREHOUSE etl");
    assertThat(outcome(admin, "SELECT n FROM one_row")).isEqualTo("42704");
    awaitRows("SELECT id FROM gannet.nodes WHERE role = 'executor'", "executor-0", "executor-1");
  }

  @Test
  void anExecutorDrainsBeforeItLeaves() throws SQLException {
    Connection busy = connect("gannet");
    execute(busy, "SET executors = 2");
    CompletableFuture<String> running = inBackground(busy, ENDLESS);
    awaitRows(
        "SELECT executors FROM gannet.queries WHERE state = 'running' AND queue IS NOT NULL", "2");
    execute(admin, "ALTER WAREHOUSE default SET executors = 1");
    awaitRows(DEFAULT, "scaling|1|1|1");
    execute(admin, "SET executors = 2");
    assertThat(rows(admin, "EXPLAIN ANALYZE SELECT * FROM one_row"))
        .contains("Executors: 1 (executors is set to 2, but the warehouse has 1)");
    assertThat(running).isNotDone();
    cancel("state = 'running' AND queue IS NOT NULL");
    assertThat(running.join()).isEqualTo("57014");
    awaitRows(DEFAULT, "running|1|1|0");
  }

  @Test
  void anIdleWarehouseSuspendsAndAQueryResumesIt() throws SQLException {
    execute(admin, "ALTER WAREHOUSE default SET (auto_suspend = 1)");
    awaitRows(DEFAULT, "suspended|0|0|0");
    assertThat(rows(admin, "EXPLAIN SELECT n FROM one_row")).isNotEmpty();
    assertThat(row(admin, DEFAULT)).isEqualTo("suspended|0|0|0");
    assertThat(row(admin, "SELECT n FROM one_row")).isEqualTo("1");
    awaitRows(DEFAULT, "suspended|0|0|0");
    execute(admin, "ALTER WAREHOUSE default SET (auto_suspend = 0, auto_resume = false)");
    assertThat(outcome(admin, "SELECT n FROM one_row")).isEqualTo("55000");
    execute(admin, "ALTER WAREHOUSE default RESUME");
    awaitRows(DEFAULT, "running|2|2|0");
  }

  @Test
  void aQueueUnderPressureGrowsItsWarehouse() throws SQLException {
    createQueue("ACTIVE_STATEMENTS=1");
    execute(admin, "ALTER WAREHOUSE default SET (min_executors = 1, max_executors = 3)");
    List<CompletableFuture<String>> load =
        List.of(
            inBackground(connect("analyst"), ENDLESS), inBackground(connect("analyst"), ENDLESS));
    awaitRows(DEFAULT, "running|3|3|0");
    assertThat(
            rows(
                admin,
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename ="
                    + " 'analyst'"))
        .containsExactly("t", "t");
    assertThat(load.stream().map(CompletableFuture::join)).containsOnly("57P01");
  }

  @Test
  void aWaitForALockShowsAndCanBeCancelled() throws SQLException {
    execute(connect("gannet"), "BEGIN; LOCK TABLE one_row");
    CompletableFuture<String> blocked = inBackground(connect("gannet"), "DELETE FROM one_row");
    awaitRows(
        "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event_type = 'Lock'", "t");
    assertThat(blocked.join()).isEqualTo("57014");
  }

  @Test
  void sleepersLeaveRoomForOtherQueries() throws SQLException {
    List<CompletableFuture<String>> sleepers = new ArrayList<>();
    for (String from : List.of("", "", "", " FROM one_row", " FROM one_row")) {
      sleepers.add(inBackground(connect("gannet"), "SELECT pg_sleep(3600)" + from));
    }
    String sleeping = "state = 'running' AND query LIKE 'SELECT pg_sleep%'";
    awaitRows("SELECT count(*) FROM gannet.queries WHERE " + sleeping, "5");
    assertThat(row(admin, "SELECT n FROM one_row")).isEqualTo("1");
    cancel(sleeping);
    assertThat(sleepers.stream().map(CompletableFuture::join)).containsOnly("57014");
  }

  @Test
  void aLeavingCoordinatorLetsTransactionsFinish() throws IOException, SQLException {
    int port = addCoordinator();
    Connection writer = connect(port, "gannet", Map.of());
    execute(writer, "BEGIN; INSERT INTO one_row VALUES (2)");
    assertThat(row(admin, "SELECT state FROM pg_stat_activity WHERE coordinator = 'coordinator-1'"))
        .isEqualTo("idle in transaction");
    rest.patch("/coordinators", "{\"count\": 1}");
    awaitRows("SELECT state FROM gannet.nodes WHERE id = 'coordinator-1'", "draining");
    String both =
        "jdbc:postgresql://127.0.0.1:%d,127.0.0.1:%d/gannet?user=gannet"
            .formatted(port, server.port());
    Eventually.equal(
        "the driver fails over",
        "coordinator-0",
        () -> {
          try (Connection connection = DriverManager.getConnection(both)) {
            return row(
                connection,
                "SELECT coordinator FROM pg_stat_activity WHERE pid = pg_backend_pid()");
          }
        });
    execute(writer, "COMMIT");
    awaitRows("SELECT id FROM gannet.nodes WHERE role = 'coordinator'", "coordinator-0");
    assertThat(row(admin, "SELECT sum(n) FROM one_row")).isEqualTo("3");
  }
}
