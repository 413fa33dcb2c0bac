package dev.gannet.benchmarks.tpch;

import com.google.common.base.Stopwatch;
import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Race;
import dev.gannet.benchmarks.race.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Loads TPC-H and times it on a server, alone or against DuckDB.
 *
 * @param refreshes whether RF1 and RF2 follow the queries
 * @param scratch an empty directory for the text files and DuckDB's data
 * @param status is told what is going on, a line at a time
 */
public record TpchBenchmark(
    double scale,
    List<Query> queries,
    int warmups,
    int passes,
    boolean refreshes,
    Path scratch,
    Consumer<String> status) {

  public Report runAlone(Engine server) throws SQLException, IOException {
    TpchLoader loader = new TpchLoader(server.connection(), scale);
    Map<Engine, Duration> loadTimes = new HashMap<>();
    if (!loader.isLoaded()) {
      TpchFiles files = generate();
      loadTimes.put(server, load(server, () -> copy(files, loader)));
    }
    return refreshAfter(race(List.of(server), Map.of(), loadTimes), server, Optional.empty());
  }

  public Report runAgainst(Engine server, DuckDb duckDb) throws SQLException, IOException {
    TpchLoader loader = new TpchLoader(server.connection(), scale);
    boolean loaded = loader.isLoaded();
    TpchFiles files = generate();
    try (Connection first = duckDb.open(scratch.resolve("tables.duckdb"));
        Connection second = duckDb.open(scratch.resolve("views.duckdb"))) {
      Engine ownFormat = new Engine("DuckDB", first);
      Engine parquet = new Engine("DuckDB Parquet", second);
      Map<Engine, Duration> loadTimes = new HashMap<>();
      if (!loaded) {
        loadTimes.put(server, load(server, () -> copy(files, loader)));
      }
      loadTimes.put(ownFormat, load(ownFormat, () -> files.loadInto(ownFormat)));
      status.accept("Writing Parquet files with DuckDB");
      files.exportParquet(ownFormat, parquet);
      Map<Query, ExpectedAnswer> expected = new HashMap<>();
      for (Query query : queries) {
        expected.put(query, ExpectedAnswer.of(query, ownFormat));
      }
      return refreshAfter(
          race(List.of(server, ownFormat, parquet), expected, loadTimes),
          server,
          Optional.of(ownFormat));
    }
  }

  private Report refreshAfter(Report race, Engine server, Optional<Engine> duckDb)
      throws SQLException, IOException {
    if (!refreshes) {
      return race;
    }
    status.accept("Running the refresh functions");
    Report refresh = new TpchRefresh(scale, scratch).run(server, duckDb, queries);
    return new Report(
        race.table() + "\n" + refresh.table(),
        Stream.concat(race.mismatches().stream(), refresh.mismatches().stream()).toList());
  }

  private TpchFiles generate() throws IOException {
    status.accept("Generating TPC-H at scale " + scale);
    return TpchFiles.generate(new TpchData(scale, (_, _) -> {}), scratch);
  }

  private static void copy(TpchFiles files, TpchLoader loader) throws SQLException, IOException {
    loader.load((table, out) -> Files.copy(files.text(table), out));
  }

  private interface Load {
    void run() throws SQLException, IOException;
  }

  private Duration load(Engine engine, Load load) throws SQLException, IOException {
    status.accept("Loading " + engine.name());
    Stopwatch watch = Stopwatch.createStarted();
    load.run();
    return watch.elapsed();
  }

  private Report race(
      List<Engine> engines, Map<Query, ExpectedAnswer> expected, Map<Engine, Duration> loadTimes)
      throws SQLException {
    return new Race(engines, queries, warmups, passes).report(expected, loadTimes, status);
  }
}
