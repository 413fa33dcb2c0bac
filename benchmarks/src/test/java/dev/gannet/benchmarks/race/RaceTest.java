package dev.gannet.benchmarks.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The check must take every right answer and no wrong one. */
class RaceTest {
  private static final Query TOP_THREE =
      new Query(
          "top",
          "SELECT * FROM (VALUES (1, 'a'), (2, 'b'), (2, 'c'), (2, 'd'), (3, 'e')) t(k, v) ORDER BY"
              + " k LIMIT 3");

  @AutoClose private Connection connection;
  private Engine engine;

  @BeforeEach
  void open(@TempDir Path directory) throws SQLException {
    connection = new DuckDb(1, 256 << 20).open(directory.resolve("test.duckdb"));
    engine = new Engine("DuckDB", connection);
  }

  private Optional<String> mismatch(Query query, String values) throws SQLException {
    return ExpectedAnswer.of(query, engine).mismatch(engine.fetch("VALUES " + values));
  }

  @Test
  void limitMayKeepAnyTiedRowsInAnyOrder() throws SQLException {
    assertThat(mismatch(TOP_THREE, "(1, 'a'), (2, 'b'), (2, 'c')")).isEmpty();
    assertThat(mismatch(TOP_THREE, "(1, 'a'), (2, 'd'), (2, 'b')")).isEmpty();
  }

  @Test
  void wrongRowsOrderAndCountAreFound() throws SQLException {
    assertThat(mismatch(TOP_THREE, "(1, 'a'), (2, 'b'), (2, 'b')")).isPresent();
    assertThat(mismatch(TOP_THREE, "(1, 'a'), (2, 'b'), (2, 'x')")).isPresent();
    assertThat(mismatch(TOP_THREE, "(1, 'a'), (2, 'b'), (3, 'e')")).isPresent();
    assertThat(mismatch(TOP_THREE, "(2, 'b'), (1, 'a'), (2, 'c')")).isPresent();
    assertThat(mismatch(TOP_THREE, "(1, 'a'), (2, 'b')")).contains("2 rows, but expected 3");
  }

  @Test
  void onlyFloatingPointNumbersGetATolerance() throws SQLException {
    assertThat(mismatch(new Query("exact", "SELECT 1000000000000.01"), "(1000000000000.02)"))
        .isPresent();
    Query inexact = new Query("inexact", "SELECT 1::double / 3");
    assertThat(mismatch(inexact, "(0.33333333333333333333)")).isEmpty();
    assertThat(mismatch(inexact, "(0.333333)")).isPresent();
    assertThat(mismatch(inexact, "(NULL)")).isPresent();
  }

  @Test
  void raceReportsAWrongAnswerOnce() throws SQLException {
    Query query = new Query("Q1", "SELECT 2");
    ExpectedAnswer expected = ExpectedAnswer.of(new Query("Q1", "SELECT 1"), engine);
    Results results =
        new Race(List.of(engine), List.of(query), 1, 2).run(Map.of(query, expected), _ -> {});
    assertThat(results.mismatches())
        .containsExactly("Q1 on DuckDB: row 1 is [2], but expected [1]");
  }
}
