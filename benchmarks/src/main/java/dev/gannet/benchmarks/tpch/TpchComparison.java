package dev.gannet.benchmarks.tpch;

import com.google.common.base.Stopwatch;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Race;
import dev.gannet.benchmarks.race.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Times TPC-H on several servers, or on one with several settings, in one run. The first gives the
 * answers that the others must match.
 *
 * @param scratch an empty directory for the text files
 * @param status is told what is going on, a line at a time
 */
public record TpchComparison(
    double scale, int warmups, int passes, Path scratch, Consumer<String> status) {
  /** The times of the queries, and of the loads that were needed. */
  public record Outcome(Results results, Map<Engine, Duration> loadTimes) {}

  public Outcome run(List<Engine> engines) throws SQLException, IOException {
    status.accept("Generating TPC-H at scale " + scale);
    TpchFiles files = TpchFiles.generate(new TpchData(scale, (_, _) -> {}), scratch);
    Map<Engine, Duration> loadTimes = new HashMap<>();
    for (Engine engine : engines) {
      TpchLoader loader = new TpchLoader(engine.connection(), scale);
      if (!loader.isLoaded()) {
        status.accept("Loading " + engine.name());
        Stopwatch watch = Stopwatch.createStarted();
        loader.load((table, out) -> Files.copy(files.text(table), out));
        loadTimes.put(engine, watch.elapsed());
      }
    }
    List<Query> queries = TpchQueries.all(scale);
    Map<Query, ExpectedAnswer> expected = new HashMap<>();
    for (Query query : queries) {
      expected.put(query, ExpectedAnswer.of(query, engines.getFirst()));
    }
    Race race = new Race(engines, queries, warmups, passes);
    return new Outcome(
        race.run(expected, pass -> status.accept("Pass " + pass + " of " + (warmups + passes))),
        loadTimes);
  }
}
