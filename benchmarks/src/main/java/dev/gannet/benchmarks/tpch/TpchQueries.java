package dev.gannet.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.gannet.benchmarks.race.Query;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;

/** The 22 queries with the specification's validation parameters, from the library's jar. */
public final class TpchQueries {
  public static final int COUNT = 22;

  private TpchQueries() {}

  public static List<Query> all(double scale) {
    return IntStream.rangeClosed(1, COUNT).mapToObj(number -> get(number, scale)).toList();
  }

  public static Query get(int number, double scale) {
    String sql =
        read(number)
            .replaceAll("(?m)^--.*$", "")
            .replaceAll("date\\(('[^']*')\\)", "DATE $1")
            // Q15's view becomes a WITH clause, so that every query is one read-only statement.
            .replaceFirst("CREATE OR REPLACE VIEW (\\w+) AS([^;]*);", "WITH $1 AS ($2)")
            .replace(";", "")
            // The specification divides Q11's fraction by the scale.
            .replace("* 0.0001", "* " + fraction(scale));
    return new Query("Q" + number, sql.strip());
  }

  private static String fraction(double scale) {
    return new BigDecimal("0.0001")
        .divide(BigDecimal.valueOf(scale), MathContext.DECIMAL32)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static String read(int number) {
    try {
      return Resources.toString(
          Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
