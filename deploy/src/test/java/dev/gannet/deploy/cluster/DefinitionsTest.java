package dev.gannet.deploy.cluster;

import static dev.gannet.deploy.testing.Sql.execute;
import static dev.gannet.deploy.testing.Sql.outcome;
import static dev.gannet.deploy.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.TestServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules for defining queues and warehouses, which PostgreSQL has no answers for. */
class DefinitionsTest extends ServerFixture {
  private static String queue(String name, String parent, int percent, String more) {
    return "CREATE RESOURCE QUEUE %s WITH (PARENT='%s', MEMORY_LIMIT_CLUSTER=%d%%, CORE_LIMIT_CLUSTER=%d%%%s)"
        .formatted(name, parent, percent, percent, more);
  }

  private void assertRefused(String state, String... statements) {
    for (String sql : statements) {
      assertThat(outcome(admin, sql)).as(sql).isEqualTo(state);
    }
  }

  @Test
  void queuesFormATree() throws SQLException {
    execute(admin, queue("branch", "pg_root", 40, ""));
    execute(
        admin,
        queue(
            "leaf",
            "branch",
            50,
            ", ACTIVE_STATEMENTS=3, VSEG_RESOURCE_QUOTA='mem:1gb', NVSEG_UPPER_LIMIT=-1,"
                + " ALLOCATION_POLICY='even'"));
    execute(
        admin,
        "ALTER RESOURCE QUEUE leaf WITH (RESOURCE_OVERCOMMIT_FACTOR=1.5,"
            + " NVSEG_LOWER_LIMIT_PERSEG=0.5)");
    execute(admin, "CREATE ROLE bird RESOURCE QUEUE leaf");
    assertThat(
            rows(
                admin,
                "SELECT rsqname, activestats, memorylimit, resovercommit, vsegresourcequota,"
                    + " nvseglowerlimitperseg, status FROM pg_resqueue WHERE rsqname NOT LIKE 'pg%'"
                    + " ORDER BY 1"))
        .containsExactly("branch|20|40%|2|mem:256mb|-1|branch", "leaf|3|50%|1.5|mem:1gb|0.5|null");
    assertThat(
            rows(
                admin,
                "SELECT rsqname FROM pg_roles JOIN pg_resqueue q ON q.oid = rolresqueue WHERE"
                    + " rolname = 'bird'"))
        .containsExactly("leaf");
    assertRefused(
        "22023",
        queue("q", "pg_root", 11, ""),
        queue("q", "pg_root", 0, ""),
        queue("q", "pg_root", 5, ", ACTIVE_STATEMENTS=0"),
        queue("q", "pg_root", 5, ", RESOURCE_OVERCOMMIT_FACTOR=0.5"),
        queue("q", "pg_root", 5, ", VSEG_RESOURCE_QUOTA='mem:300mb'"),
        queue("q", "pg_root", 5, ", ALLOCATION_POLICY='fifo'"),
        queue("q", "pg_root", 5, ", NVSEG_UPPER_LIMIT=1, NVSEG_LOWER_LIMIT=2"),
        "CREATE RESOURCE QUEUE q WITH (PARENT='pg_root', MEMORY_LIMIT_CLUSTER=5%)",
        "ALTER RESOURCE QUEUE leaf WITH (MEMORY_LIMIT_CLUSTER=5%)",
        "ALTER RESOURCE QUEUE leaf WITH (PARENT='pg_root')");
    assertRefused("42P17", queue("q", "pg_default", 5, ""), queue("q", "leaf", 5, ""));
    assertRefused(
        "42704",
        queue("q", "absent", 5, ""),
        "DROP RESOURCE QUEUE absent",
        "ALTER ROLE bird RESOURCE QUEUE absent");
    assertRefused("42710", queue("leaf", "pg_root", 5, ""));
    assertRefused("42601", queue("q", "pg_root", 5, ", COLOUR=red"));
    assertRefused(
        "42809", "ALTER ROLE bird RESOURCE QUEUE branch", "ALTER ROLE bird RESOURCE QUEUE pg_root");
    assertRefused(
        "2BP01",
        "DROP RESOURCE QUEUE leaf",
        "DROP RESOURCE QUEUE branch",
        "DROP RESOURCE QUEUE pg_default");
    assertRefused("25001", "BEGIN; " + queue("q", "pg_root", 5, ""));
    for (String sql :
        List.of(
            "ROLLBACK",
            "ALTER ROLE bird RESOURCE QUEUE NONE",
            "DROP RESOURCE QUEUE leaf",
            "DROP RESOURCE QUEUE branch")) {
      execute(admin, sql);
    }
    assertThat(rows(admin, "SELECT rsqname FROM pg_resqueue_status"))
        .containsExactlyInAnyOrder("pg_root", "pg_default");
  }

  @Test
  void warehousesAreCheckedAndOutlastARestart() throws IOException, SQLException {
    execute(
        admin,
        "CREATE WAREHOUSE etl min_executors 2 max_executors = 4; CREATE WAREHOUSE IF NOT EXISTS"
            + " etl; DROP WAREHOUSE IF EXISTS absent");
    assertRefused("42710", "CREATE WAREHOUSE etl");
    assertRefused("42602", "CREATE WAREHOUSE \"a b\"");
    assertRefused(
        "22023",
        "ALTER WAREHOUSE etl SET executors = 5",
        "ALTER WAREHOUSE etl SET executors = many",
        "CREATE WAREHOUSE w WITH (executors=-1)",
        "SET warehouse = absent");
    assertRefused("42601", "ALTER WAREHOUSE etl SET colour = red", "ALTER WAREHOUSE etl");
    assertRefused("42704", "ALTER WAREHOUSE absent SUSPEND");
    assertRefused("2BP01", "DROP WAREHOUSE default");
    String token = rest.token();
    server.close();
    try (TestServer again = TestServer.start(data, 1)) {
      assertThat(again.rest().token()).isEqualTo(token);
      assertThat(again.rest().get("/warehouses").findValuesAsText("readyExecutors"))
          .containsExactly("1", "2");
    }
  }
}
