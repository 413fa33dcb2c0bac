package dev.gannet.deploy.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.testing.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Statements of the sizes that the limits promise. Planning them in quadratic time would take many
 * minutes.
 */
class LargeQueryTest {
  @TempDir static Path data;
  @AutoClose private static TestServer server;
  @AutoClose private static Connection connection;

  @BeforeAll
  static void start() throws SQLException {
    server = TestServer.start(data, 3);
    connection = server.endpoint().connect();
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t AS SELECT x, x::text AS s FROM generate_series(1, 100) x");
    }
  }

  @Test
  void aLongInList() throws SQLException {
    assertThat(count("t WHERE x IN (" + repeated(100_000, ",", i -> String.valueOf(2 * i)) + ")"))
        .isEqualTo(50);
    assertThat(
            count(
                "t JOIN t u USING (s) WHERE s NOT IN ("
                    + repeated(100_000, ",", i -> "'" + 2 * i + "'")
                    + ")"))
        .isEqualTo(50);
  }

  @Test
  void aLongValuesList() throws SQLException {
    assertThat(
            count(
                "(VALUES "
                    + repeated(100_000, ",", i -> "(" + i + ", 'v')")
                    + ") v (x, y) JOIN t USING (x)"))
        .isEqualTo(100);
  }

  @Test
  void manyUnionBranches() throws SQLException {
    assertThat(
            count(
                "("
                    + repeated(
                        500, " UNION ALL ", i -> "SELECT x + " + i + " AS y FROM t WHERE x = 1")
                    + ") u WHERE y > 101"))
        .isEqualTo(400);
  }

  @Test
  void aJoinOfManyTables() throws SQLException {
    assertThat(
            count(
                "t t0 "
                    + repeated(59, " ", i -> "JOIN t t%d ON t%<d.x = t%d.x".formatted(i, i - 1))))
        .isEqualTo(100);
    assertThat(
            count(
                "t t0 "
                    + repeated(
                        59, " ", i -> "LEFT JOIN t t%d ON t%<d.x = t0.x + %<d".formatted(i))))
        .isEqualTo(100);
  }

  @Test
  void deepNestingIsRefused() {
    for (String opening :
        List.of("(", "(SELECT ", "abs(", "ARRAY(SELECT ", "sum(1) OVER (ORDER BY ")) {
      assertThatThrownBy(
              () -> count("t WHERE x = " + opening.repeat(100_000) + "1" + ")".repeat(100_000)))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("54001"));
    }
  }

  private static String repeated(int times, String separator, IntFunction<String> part) {
    return IntStream.rangeClosed(1, times).mapToObj(part).collect(Collectors.joining(separator));
  }

  private static long count(String from) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT count(*) FROM " + from)) {
      result.next();
      return result.getLong(1);
    }
  }
}
