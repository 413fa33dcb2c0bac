package dev.gannet.benchmarks.tpcds;

import com.google.common.base.Stopwatch;
import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Race;
import dev.gannet.benchmarks.race.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Loads TPC-DS and times it on a server, alone or against DuckDB.
 *
 * @param status is told what is going on, a line at a time
 */
public record TpcdsBenchmark(
    TpcdsData data, List<Query> queries, int warmups, int passes, Consumer<String> status) {
  public Report runAlone(Engine server) throws SQLException, IOException {
    Map<Engine, Duration> loadTimes = load(server);
    return new Race(List.of(server), queries, warmups, passes).report(Map.of(), loadTimes, status);
  }

  public Report runAgainst(Engine server, DuckDb duckDb, Path duckDbFile)
      throws SQLException, IOException {
    Map<Engine, Duration> loadTimes = load(server);
    generate();
    try (Connection connection = duckDb.open(duckDbFile)) {
      Engine peer = new Engine("DuckDB", connection);
      status.accept("Loading " + peer.name());
      Stopwatch watch = Stopwatch.createStarted();
      data.loadDuckDb(peer);
      loadTimes.put(peer, watch.elapsed());
      Map<Query, ExpectedAnswer> expected = ExpectedAnswer.ofAll(queries, peer);
      return new Race(List.of(server, peer), List.copyOf(expected.keySet()), warmups, passes)
          .report(expected, loadTimes, status);
    }
  }

  private Map<Engine, Duration> load(Engine server) throws SQLException, IOException {
    Map<Engine, Duration> loadTimes = new HashMap<>();
    if (!data.isLoaded(server)) {
      generate();
      status.accept("Loading " + server.name());
      Stopwatch watch = Stopwatch.createStarted();
      data.load(server);
      loadTimes.put(server, watch.elapsed());
    }
    return loadTimes;
  }

  private void generate() {
    status.accept("Generating TPC-DS at scale " + data.scale());
    data.generate();
  }
}
