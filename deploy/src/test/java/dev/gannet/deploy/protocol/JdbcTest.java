package dev.gannet.deploy.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

class JdbcTest extends ServerTestBase {
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = server.endpoint().connect();
    statement = connection.createStatement();
    statement.execute("DROP TABLE IF EXISTS t");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  /**
   * The threshold -1 makes the driver use binary values from the start, and 0 never for results.
   */
  @ParameterizedTest
  @ValueSource(strings = {"0", "-1"})
  void everyTypeComesBackAsItWent(String prepareThreshold) throws SQLException {
    statement.execute(
        "CREATE TABLE t (a bool, b int2, c int4, d int8, e real, f float8, g numeric, h char(3),"
            + " i varchar(9), j text, k date, l timestamp)");
    List<Object> values =
        List.of(
            true,
            (short) -7,
            Integer.MIN_VALUE,
            Long.MAX_VALUE,
            1.1f,
            -2.5e-300,
            new BigDecimal("-12345678901234567890.00100"),
            "ab ",
            "é🐦",
            "",
            LocalDate.of(1999, 12, 31),
            LocalDateTime.of(2024, 2, 29, 1, 2, 3, 456_789_000));
    try (Connection tuned =
            server.endpoint().connect("gannet", Map.of("prepareThreshold", prepareThreshold));
        PreparedStatement insert =
            tuned.prepareStatement(
                "INSERT INTO t VALUES (?"
                    + ", ?".repeat(11)
                    + "), (NULL"
                    + ", NULL".repeat(11)
                    + ")");
        PreparedStatement select = tuned.prepareStatement("SELECT * FROM t ORDER BY a")) {
      for (int i = 0; i < values.size(); i++) {
        insert.setObject(i + 1, values.get(i));
      }
      assertThat(insert.executeUpdate()).isEqualTo(2);

      ResultSet rows = select.executeQuery();
      rows.next();
      for (int i = 0; i < values.size(); i++) {
        assertThat(rows.getObject(i + 1, values.get(i).getClass())).isEqualTo(values.get(i));
      }
      rows.next();
      for (int i = 0; i < values.size(); i++) {
        assertThat(rows.getObject(i + 1)).isNull();
      }
    }
  }

  @Test
  void describesTheColumnsOfATable() throws SQLException {
    statement.execute("CREATE TABLE t (n int, price numeric(6, 2))");
    try (ResultSet rows = statement.executeQuery("SELECT * FROM t")) {
      assertThat(rows.getMetaData().getColumnTypeName(1)).isEqualTo("int4");
      assertThat(rows.getMetaData().getScale(2)).isEqualTo(2);
    }
  }

  @Test
  void fetchSizeReadsPartOfAHugeResult() throws SQLException {
    connection.setAutoCommit(false);
    statement.setFetchSize(1000);
    try (ResultSet rows = statement.executeQuery(FLOOD)) {
      for (int i = 1; i <= 5500; i++) {
        rows.next();
        assertThat(rows.getLong(1)).isEqualTo(i);
      }
    }
    connection.commit();
    assertThat(number("SELECT 1")).isEqualTo(1);
  }

  @Test
  void batchIsAllOrNothing() throws SQLException {
    statement.execute("CREATE TABLE t (n int2)");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      addBatch(insert, 1, 2, 3, 4, 5, 6, 7);
      assertThat(insert.executeBatch()).hasSize(7).containsOnly(1);
      addBatch(insert, 8, 70_000, 9);
      assertThatThrownBy(insert::executeBatch).isInstanceOf(BatchUpdateException.class);
    }
    assertThat(number("SELECT sum(n) FROM t")).isEqualTo(28);
  }

  @Test
  void copyManagerMovesMoreThanTheBuffersHold() throws SQLException, IOException {
    statement.execute("CREATE TABLE t (n int, word text)");
    String csv =
        IntStream.range(0, 300_000)
            .mapToObj(i -> i + ",\"a line\nand, a \"\"quote\"\"\"\n")
            .collect(Collectors.joining());
    CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
    StringWriter out = new StringWriter();

    assertThat(copy.copyIn("COPY t FROM STDIN CSV", new StringReader(csv))).isEqualTo(300_000);
    assertThat(copy.copyOut("COPY (SELECT * FROM t ORDER BY n) TO STDOUT CSV", out))
        .isEqualTo(300_000);
    assertThat(out.toString().equals(csv)).isTrue();
  }

  @Test
  void copyUsesFilesOfTheServer(@TempDir Path directory) throws SQLException, IOException {
    Path file = directory.resolve("rows.txt");
    statement.execute("CREATE TABLE t (n int)");

    assertThat(statement.executeUpdate("COPY (VALUES (1), (2)) TO '" + file + "' (HEADER)"))
        .isEqualTo(2);
    assertThat(Files.readString(file)).isEqualTo("column1\n1\n2\n");
    assertThat(statement.executeUpdate("COPY t FROM '" + file + "' (HEADER)")).isEqualTo(2);
    assertThat(number("SELECT sum(n) FROM t")).isEqualTo(3);
  }

  @Test
  void queryTimeoutCancels() throws SQLException {
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.execute(ENDLESS))
        .hasFieldOrPropertyWithValue("SQLState", "57014");
    statement.setQueryTimeout(0);
    assertThat(number("SELECT 1")).isEqualTo(1);
  }

  @Test
  void statementTimeoutCancels() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute("SET LOCAL statement_timeout = '50ms'");
    assertThatThrownBy(() -> statement.execute(ENDLESS)).hasMessageContaining("statement timeout");
    connection.rollback();
    assertThat(number("SELECT 1")).isEqualTo(1);
  }

  @Test
  void connectionPropertiesWork() throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    assertThat(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
    assertThat(connection.getSchema()).isEqualTo("public");
    assertThat(connection.getMetaData().getDatabaseMajorVersion()).isEqualTo(18);

    connection.setAutoCommit(false);
    connection.setReadOnly(true);
    assertThatThrownBy(() -> statement.execute("CREATE TABLE t (n int)"))
        .hasFieldOrPropertyWithValue("SQLState", "25006");
  }

  private static void addBatch(PreparedStatement insert, int... numbers) throws SQLException {
    for (int number : numbers) {
      insert.setInt(1, number);
      insert.addBatch();
    }
  }

  private long number(String sql) throws SQLException {
    try (ResultSet rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getLong(1);
    }
  }
}
