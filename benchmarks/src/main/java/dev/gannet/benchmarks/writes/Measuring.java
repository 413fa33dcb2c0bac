package dev.gannet.benchmarks.writes;

import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.gannet.benchmarks.race.Engine;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** What the parts of the benchmark share. */
final class Measuring {
  /** Work on a server. */
  interface Work {
    void run() throws SQLException, IOException;
  }

  private Measuring() {}

  static double milliseconds(Work work) throws SQLException, IOException {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static double median(List<Double> times) {
    return Quantiles.median().compute(times);
  }

  static long number(Engine server, String sql) throws SQLException {
    try (Statement statement = server.connection().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getLong(1);
    }
  }

  /** A time means nothing if the work was not done. */
  static void expect(Engine server, String sql, long expected) throws SQLException {
    long found = number(server, sql);
    if (found != expected) {
      throw new SQLException("wrong answer: %s gave %d, not %d".formatted(sql, found, expected));
    }
  }

  @FormatMethod
  static String line(String label, @FormatString String format, Object... values) {
    return "%-48s %s".formatted(label, String.format(Locale.ROOT, format, values));
  }
}
