package dev.gannet.deploy.cluster;

import static dev.gannet.deploy.testing.Sql.execute;
import static dev.gannet.deploy.testing.Sql.outcome;
import static dev.gannet.deploy.testing.Sql.row;
import static dev.gannet.deploy.testing.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** Logging in as roles, and what they may do. */
class RolesTest extends ServerFixture {
  private String login(String role, String password) {
    try (Connection connection = connect(server.port(), role, Map.of("password", password))) {
      return row(connection, "SELECT current_user");
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }

  @Test
  void aLoginNeedsThePasswordAndTheAttribute() throws SQLException {
    execute(admin, "CREATE USER bird PASSWORD 'sea bird'; CREATE ROLE flock; CREATE USER open");
    assertThat(login("bird", "sea bird")).isEqualTo("bird");
    assertThat(login("bird", "land bird")).isEqualTo("28P01");
    assertThat(login("flock", "x")).isEqualTo("28000");
    assertThat(login("open", "x")).isEqualTo("open");
    admin
        .unwrap(PGConnection.class)
        .alterUserPassword("bird", "hashed by the client".toCharArray(), "scram-sha-256");
    assertThat(login("bird", "hashed by the client")).isEqualTo("bird");
    execute(admin, "ALTER ROLE bird VALID UNTIL '2001-01-01'");
    assertThat(login("bird", "hashed by the client")).isEqualTo("28P01");
    execute(admin, "ALTER ROLE open CONNECTION LIMIT 0");
    assertThat(login("open", "x")).isEqualTo("53300");
    assertThat(login("nobody", "x")).isEqualTo("28000");
    execute(admin, "ALTER ROLE gannet PASSWORD 'locked'");
    assertThat(login("nobody", "x")).isEqualTo("28P01");
  }

  @Test
  void anOrdinaryRoleManagesOnlyItself() throws SQLException {
    execute(
        admin,
        "CREATE USER bird; ALTER ROLE bird SET statement_timeout = '7min'; CREATE USER keeper"
            + " CREATEROLE");
    Connection bird = connect("bird");
    Connection keeper = connect("keeper");
    String adminPid = row(admin, "SELECT pg_backend_pid()");
    assertThat(
            row(
                bird,
                "SELECT current_setting('statement_timeout'), current_setting('is_superuser')"))
        .isEqualTo("7min|off");
    for (String sql :
        List.of(
            "CREATE ROLE other",
            "ALTER ROLE bird SUPERUSER",
            "ALTER ROLE gannet PASSWORD 'x'",
            "DROP ROLE keeper",
            "CREATE TOKEN t FOR gannet",
            "DROP TOKEN admin",
            "CREATE WAREHOUSE w",
            "ALTER WAREHOUSE default SUSPEND",
            "DROP RESOURCE QUEUE pg_default",
            "CREATE DATABASE d",
            "COPY one_row TO '" + data.resolve("out") + "'",
            "COPY one_row FROM '" + data.resolve("admin.token") + "'",
            "SELECT pg_terminate_backend(" + adminPid + ")")) {
      assertThat(outcome(bird, sql)).as(sql).isEqualTo("42501");
    }
    assertThat(outcome(keeper, "CREATE ROLE other SUPERUSER")).isEqualTo("42501");
    assertThat(outcome(keeper, "ALTER ROLE gannet PASSWORD 'x'")).isEqualTo("42501");
    execute(keeper, "CREATE ROLE other; DROP ROLE other");
    assertThat(row(bird, "SELECT query, state FROM pg_stat_activity WHERE pid = " + adminPid))
        .isEqualTo("<insufficient privilege>|null");
    assertThat(rows(bird, "SELECT DISTINCT role FROM gannet.queries")).containsExactly("bird");
    execute(bird, "CREATE TABLE nest (n int)");
    assertThat(outcome(admin, "DROP ROLE bird")).isEqualTo("2BP01");
    execute(bird, "ALTER ROLE bird PASSWORD 'hush'");
    assertThat(row(admin, "SELECT query FROM pg_stat_activity WHERE usename = 'bird'"))
        .isEqualTo("ALTER ROLE bird PASSWORD ***");
  }
}
