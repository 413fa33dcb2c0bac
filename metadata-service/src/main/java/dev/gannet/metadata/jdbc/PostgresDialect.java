package dev.gannet.metadata.jdbc;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.RetryableFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** Tables in a PostgreSQL database, which any number of processes may share. */
public final class PostgresDialect implements JdbcDialect {
  /**
   * Stricter than the driver, which logs a URL that it cannot read, and would take a misplaced
   * password for part of a name that errors then repeat.
   */
  private static final Pattern URL =
      Pattern.compile(
          "(jdbc:postgresql://(?:(?:[\\w.-]+|\\[[\\w:.%]+])(?::\\d+)?,?)++/[^/?=@]+)(?:\\?(?:(?:user=[^&=]*|(?!user=)\\w+=[^&]*)(?:&|$))*)?");

  /**
   * A B-tree entry holds about 2,700 bytes, so the index has a key's head and, to tell long keys
   * apart, their digest. Sorting by head and then by key is sorting by key.
   */
  private static final String CREATE =
      """
      CREATE TABLE IF NOT EXISTS gannet_pairs (
        k bytea NOT NULL,
        v bytea NOT NULL,
        head bytea GENERATED ALWAYS AS (substr(k, 1, 2000)) STORED,
        digest bytea GENERATED ALWAYS AS
          (CASE WHEN length(k) > 2000 THEN sha256(k) ELSE ''::bytea END) STORED,
        PRIMARY KEY (head, digest))\
      """;

  private static final String WITHIN =
      """
      (SELECT ?::bytea AS low, ?::bytea AS high) AS bounds
      WHERE head BETWEEN substr(low, 1, 2000) AND substr(high, 1, 2000) AND k >= low AND k < high
      """;

  private static final PairStatements PAIRS =
      new PairStatements(
          CREATE,
          "INSERT INTO gannet_pairs VALUES (?, ?) ON CONFLICT (head, digest) DO UPDATE SET v ="
              + " excluded.v",
          "DELETE FROM gannet_pairs USING " + WITHIN,
          "SELECT k, v FROM gannet_pairs, " + WITHIN + "ORDER BY head, k LIMIT ?",
          "SELECT k, v FROM gannet_pairs, " + WITHIN + "ORDER BY head DESC, k DESC LIMIT ?");

  /**
   * The first two free the commit lock from a process that has frozen or lost its network. The rest
   * keep reads on the index, whatever the statistics said when they were planned.
   */
  private static final String SETTINGS =
      """
      SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '5s';
      SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off;
      SELECT set_config('synchronous_commit', 'on', false)
      WHERE current_setting('synchronous_commit') = 'off'\
      """;

  /** Classes: lost connections, rollbacks, and a server that is stopping or starting. */
  private static final Pattern PASSING =
      Pattern.compile("08(?!004|P01)...|40...|57(?!P04)...|53300|55P03|25P03|25006");

  /** What the loser gets when two processes create the tables at once. */
  private static final Set<String> CREATION_RACE = Set.of("23505", "42P07", "42710");

  private final String url;
  private final String name;

  /** Takes {@code jdbc:postgresql://host:port/database?user=...&password=...}. */
  public PostgresDialect(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches() || Driver.parseURL(url, null) == null) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "a PostgreSQL URL must look like"
              + " jdbc:postgresql://host:port/database?user=NAME&password=SECRET");
    }
    this.url = url;
    name = parts.group(1);
  }

  @Override
  public Connection connectReader() throws SQLException {
    return connect(Connection.TRANSACTION_REPEATABLE_READ);
  }

  @Override
  public Connection connectWriter() throws SQLException {
    return connect(Connection.TRANSACTION_READ_COMMITTED);
  }

  private Connection connect(int isolation) throws SQLException {
    Properties defaults = new Properties();
    defaults.putAll(
        Map.of(
            "ApplicationName",
            "gannet",
            "connectTimeout",
            "5",
            "socketTimeout",
            "15",
            "tcpKeepAlive",
            "true",
            // A standby may not have a commit that has been acknowledged.
            "targetServerType",
            "primary"));
    Connection connection = requireNonNull(new Driver().connect(url, defaults));
    try (Statement statement = connection.createStatement()) {
      statement.execute(SETTINGS);
      connection.setTransactionIsolation(isolation);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public String bytesType() {
    return "bytea";
  }

  @Override
  public PairStatements pairs() {
    return PAIRS;
  }

  @Override
  public RuntimeException translate(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse(state);
    if (PASSING.matcher(state).matches() || CREATION_RACE.contains(state)) {
      return new RetryableFailure(RetryableFailure.Reason.UNAVAILABLE, name + ": " + reason);
    }
    SqlState ours =
        switch (state) {
          case "53100" -> SqlState.DISK_FULL;
          case "XX001", "XX002" -> SqlState.DATA_CORRUPTED;
          default -> SqlState.IO_ERROR;
        };
    return SqlError.of(ours, "could not use the metadata store: %s: %s", name, reason)
        .causedBy(failure);
  }

  /** Any other error, even one that the server sent, may have come after the commit's record. */
  @Override
  public boolean rolledBack(SQLException failure) {
    return "40001".equals(failure.getSQLState()) || "25P03".equals(failure.getSQLState());
  }

  /** The URL without its parameters, which may hold passwords. */
  @Override
  public String toString() {
    return name;
  }
}
