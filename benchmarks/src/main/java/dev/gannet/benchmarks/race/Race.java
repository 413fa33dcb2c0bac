package dev.gannet.benchmarks.race;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Runs queries in passes. Within a pass the engines take turns at each query, and the first turn
 * rotates, so that a drift in the machine's speed touches them all alike.
 *
 * @param warmups passes before the measured ones, the first pass included
 */
public record Race(List<Engine> engines, List<Query> queries, int warmups, int passes) {

  /**
   * Runs all passes.
   *
   * @param expected is checked against every answer of every pass, for the queries that it has
   * @param onPass is told the number of each pass as it starts, from 1
   */
  public Results run(Map<Query, ExpectedAnswer> expected, IntConsumer onPass) throws SQLException {
    Results results = new Results(this);
    for (int pass = 0; pass < warmups + passes; pass++) {
      onPass.accept(pass + 1);
      List<Engine> turns = new ArrayList<>(engines);
      Collections.rotate(turns, pass);
      for (Query query : queries) {
        for (Engine engine : turns) {
          long start = System.nanoTime();
          List<Row> answer = fetch(engine, query);
          results.addTime(engine, query, Duration.ofNanos(System.nanoTime() - start));
          Optional.ofNullable(expected.get(query))
              .flatMap(right -> right.mismatch(answer))
              .ifPresent(mismatch -> results.addMismatch(engine, query, mismatch));
        }
      }
    }
    return results;
  }

  /** Runs all passes, and says which is running. */
  public Report report(
      Map<Query, ExpectedAnswer> expected, Map<Engine, Duration> loadTimes, Consumer<String> status)
      throws SQLException {
    Results results =
        run(
            expected,
            pass ->
                status.accept(
                    "Pass %d of %d%s"
                        .formatted(pass, warmups + passes, pass <= warmups ? " (warm-up)" : "")));
    return new Report(results.table(loadTimes), results.mismatches());
  }

  private static List<Row> fetch(Engine engine, Query query) throws SQLException {
    try {
      return engine.fetch(query.sql());
    } catch (SQLException e) {
      String message = "%s failed on %s: %s".formatted(query.name(), engine.name(), e.getMessage());
      throw new SQLException(message, e.getSQLState(), e);
    }
  }
}
