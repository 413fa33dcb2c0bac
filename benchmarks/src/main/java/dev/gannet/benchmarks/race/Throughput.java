package dev.gannet.benchmarks.race;

import com.google.common.base.Stopwatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Several clients at once, each running every query in an order of its own.
 *
 * @param connections opens one for each stream
 */
public record Throughput(List<Query> queries, int streams, Callable<Connection> connections) {
  private static final double SECONDS_PER_HOUR = 3600;

  /** Every answer is checked against that of the reference, which runs alone first. */
  public Report run(Engine reference) throws SQLException, InterruptedException {
    Map<Query, ExpectedAnswer> expected = new HashMap<>();
    for (Query query : queries) {
      expected.put(query, ExpectedAnswer.of(query, reference));
    }
    List<String> mismatches = new ArrayList<>();
    Stopwatch watch = Stopwatch.createStarted();
    try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<List<String>> stream :
          clients.invokeAll(
              IntStream.range(0, streams)
                  .<Callable<List<String>>>mapToObj(i -> () -> stream(i, expected))
                  .toList())) {
        mismatches.addAll(stream.get());
      }
    } catch (ExecutionException e) {
      throw new SQLException(
          e.getCause() == null ? "a stream failed" : e.getCause().getMessage(), e);
    }
    double seconds = watch.elapsed().toNanos() / 1e9;
    int count = streams * queries.size();
    return new Report(
        String.format(
            Locale.ROOT,
            "Throughput: %d streams ran %d queries in %.2f s, or %,.0f an hour",
            streams,
            count,
            seconds,
            count * SECONDS_PER_HOUR / seconds),
        mismatches);
  }

  private List<String> stream(int number, Map<Query, ExpectedAnswer> expected) throws Exception {
    List<Query> order = new ArrayList<>(queries);
    Collections.shuffle(order, new SplittableRandom(number));
    try (Connection connection = connections.call()) {
      return new Race(List.of(new Engine("stream " + number, connection)), order, 0, 1)
          .run(expected, _ -> {})
          .mismatches();
    }
  }
}
