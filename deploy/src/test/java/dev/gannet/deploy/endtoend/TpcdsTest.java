package dev.gannet.deploy.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Row;
import dev.gannet.benchmarks.tpcds.TpcdsData;
import dev.gannet.benchmarks.tpcds.TpcdsQueries;
import dev.gannet.deploy.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks the 99 queries against DuckDB on 1 and 3 executors. {@code -Dlong} runs it at scale 1, and
 * {@code -Dtpcds.files=DIRECTORY} keeps the generated files for the next run.
 */
class TpcdsTest {
  private static final double SCALE = Boolean.getBoolean("long") ? 1 : 0.01;

  @Test
  void answersAreDuckDbs(@TempDir Path directory) throws IOException, SQLException {
    TpcdsData data =
        TpcdsData.under(Path.of(System.getProperty("tpcds.files", directory.toString())), SCALE)
            .generate();
    Map<Query, ExpectedAnswer> answers;
    try (Connection connection = new DuckDb(2, 2L << 30).open(directory.resolve("test.duckdb"))) {
      Engine duckDb = new Engine("DuckDB", connection);
      data.loadDuckDb(duckDb);
      answers = ExpectedAnswer.ofAll(TpcdsQueries.all(SCALE), duckDb);
    }
    List<String> problems = new ArrayList<>();
    try (TestServer server = TestServer.start(directory.resolve("gannet"), 3);
        Connection connection = server.endpoint().connect()) {
      Engine gannet = new Engine("Gannet", connection);
      data.load(gannet);
      for (int executors : List.of(1, 3)) {
        gannet.execute("SET executors = " + executors);
        answers.forEach(
            (query, answer) ->
                problem(gannet, query, answer)
                    .ifPresent(
                        problem ->
                            problems.add(query.name() + " on " + executors + ": " + problem)));
      }
    }
    assertThat(String.join("\n", problems)).isEmpty();
  }

  private static Optional<String> problem(Engine gannet, Query query, ExpectedAnswer answer) {
    try {
      List<Row> rows = gannet.fetch(query.sql());
      return answer.mismatch(rows);
    } catch (SQLException e) {
      return Optional.of(e.toString());
    }
  }
}
