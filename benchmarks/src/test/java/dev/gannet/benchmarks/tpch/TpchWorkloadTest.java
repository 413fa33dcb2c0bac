package dev.gannet.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our data and query texts must give the answers that the library publishes for scale 0.01. */
class TpchWorkloadTest {
  @Test
  void givesThePublishedAnswers(@TempDir Path directory) throws IOException, SQLException {
    List<Double> progress = new ArrayList<>();
    TpchFiles files =
        TpchFiles.generate(new TpchData(0.01, (_, done) -> progress.add(done)), directory);
    assertThat(progress).isSorted().endsWith(1.0);
    try (Connection connection = new DuckDb(2, 512 << 20).open(directory.resolve("test.duckdb"))) {
      Engine engine = new Engine("DuckDB", connection);
      files.loadInto(engine);
      for (int number = 1; number <= TpchQueries.COUNT; number++) {
        // The published answers use Q11's fraction for scale 1.
        List<Row> rows = engine.fetch(TpchQueries.get(number, 1).sql());
        List<String> published = published(number);
        assertThat(rows).as("Q%d", number).hasSameSizeAs(published);
        for (int i = 0; i < rows.size(); i++) {
          assertMatches(rows.get(i), published.get(i));
        }
      }
    }
  }

  private static List<String> published(int number) throws IOException {
    return Resources.readLines(
            Resources.getResource("io/trino/tpch/queries/q" + number + ".result"), UTF_8)
        .stream()
        .filter(line -> !line.startsWith("--"))
        .toList();
  }

  /** The published numbers are rounded to cents. */
  private static void assertMatches(Row row, String line) {
    String[] fields = line.split("\\|", -1);
    for (int column = 0; column < row.values().size(); column++) {
      Object value = row.values().get(column);
      if (value instanceof Number number) {
        assertThat(Math.abs(number.doubleValue() - Double.parseDouble(fields[column])))
            .as(line)
            .isLessThan(0.01);
      } else {
        assertThat(String.valueOf(value).strip()).isEqualTo(fields[column].strip());
      }
    }
  }
}
