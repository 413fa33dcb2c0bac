package dev.gannet.deploy.command;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.tpch.TpchBenchmark;
import dev.gannet.benchmarks.tpch.TpchQueries;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLState;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tpch",
    sortOptions = false,
    description = "Load TPC-H and print the median time of each query, with no result cache.")
final class TpchCommand implements Callable<Integer> {
  enum Peer {
    DUCKDB
  }

  @Option(
      names = "--scale",
      paramLabel = "N",
      converter = Converters.Scale.class,
      description = "TPC-H's scale factor (default: 1).")
  double scale = 1;

  @Option(
      names = "--against",
      paramLabel = "duckdb",
      description =
          "Also time DuckDB, on its own format and on Parquet, with the same threads and memory."
              + " Fails if any answer differs from DuckDB's.")
  @Nullable Peer against;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "Use this running server, and load only the tables that it lacks. --executors then sets"
              + " how many executors each query gets.")
  @Nullable String url;

  @Option(
      names = "--queries",
      paramLabel = "N",
      split = ",",
      converter = Converters.TpchQueryNumber.class,
      description = "Run only these queries.")
  List<Integer> numbers = new ArrayList<>();

  @Option(
      names = "--warmups",
      paramLabel = "N",
      converter = Converters.Warmups.class,
      description = "Passes before the measured ones (default: 5).")
  int warmups = 5;

  @Option(
      names = "--passes",
      paramLabel = "N",
      converter = Converters.Passes.class,
      description = "Measured passes (default: 5).")
  int passes = 5;

  @Option(
      names = "--refresh",
      description =
          "Then time the refresh functions RF1 and RF2, in two pairs of which the second undoes the"
              + " first.")
  boolean refresh;

  @Mixin final ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException, SQLException {
    options.requireMemoryForGenerator();
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = Files.createTempDirectory("gannet-bench");
      cleanup.add(() -> MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE));
      WarehouseConfig config = options.resolve(scratch.resolve("gannet"), 0);
      String server =
          url != null ? url : ServerUrl.of(cleanup.add(Standalone.start(config)).address()).jdbc();
      try (Connection connection = ServerUrl.connect(server, config.listeners().password())) {
        Engine engine = new Engine("Gannet", connection);
        configure(engine);
        return run(engine, scratch);
      }
    }
  }

  private void configure(Engine engine) throws SQLException {
    if (url != null && options.executors != null) {
      engine.execute("SET executors = " + options.executors);
    }
    try {
      engine.execute("SET result_cache = off");
    } catch (SQLException e) {
      // PostgreSQL itself has neither the setting nor such a cache.
      if (url == null || !PSQLState.UNDEFINED_OBJECT.getState().equals(e.getSQLState())) {
        throw e;
      }
    }
  }

  private int run(Engine engine, Path scratch) throws SQLException, IOException {
    int threads = Runtime.getRuntime().availableProcessors();
    TpchBenchmark benchmark =
        new TpchBenchmark(scale, queries(), warmups, passes, refresh, scratch, System.err::println);
    TpchBenchmark.Report report =
        against == null
            ? benchmark.runAlone(engine)
            : benchmark.runAgainst(engine, new DuckDb(threads, options.memoryBytes()));
    System.out.printf(
        "%nTPC-H at scale %s: medians of %d passes after %d to warm up%n", scale, passes, warmups);
    if (url == null || against != null) {
      System.out.printf(
          "%d threads and %d MB for %s%n",
          threads, options.memoryBytes() >> 20, url == null ? "each engine" : "DuckDB");
    }
    System.out.println("\n" + report.table());
    if (!report.mismatches().isEmpty()) {
      report.mismatches().forEach(mismatch -> System.out.println("WRONG ANSWER: " + mismatch));
      return ExitCode.SOFTWARE;
    }
    System.out.println(
        against == null
            ? "Answers were not checked; --against duckdb checks them."
            : "All answers match DuckDB's.");
    return ExitCode.OK;
  }

  private List<Query> queries() {
    return numbers.isEmpty()
        ? TpchQueries.all(scale)
        : numbers.stream().distinct().map(number -> TpchQueries.get(number, scale)).toList();
  }
}
