package dev.gannet.deploy.command;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Report;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLState;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that load a benchmark's tables and time its queries share. */
abstract class BenchCommand implements Callable<Integer> {
  enum Peer {
    DUCKDB
  }

  @Option(
      names = "--scale",
      paramLabel = "N",
      converter = Converters.Scale.class,
      description = "The scale factor (default: 1).")
  double scale = 1;

  @Option(
      names = "--against",
      paramLabel = "duckdb",
      description =
          "Also time DuckDB, with the same threads and memory. Fails if any answer differs from"
              + " DuckDB's.")
  @Nullable Peer against;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "Use this running server, and load the tables only if it lacks them. --executors then"
              + " sets how many executors each query gets.")
  @Nullable String url;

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

  @Mixin final ServerOptions options = new ServerOptions();

  /** The benchmark's name. */
  abstract String title();

  /** Runs the benchmark, with an empty directory for its files. */
  abstract Report run(Engine server, Optional<DuckDb> peer, Path scratch)
      throws SQLException, IOException;

  /** Adds a test with several clients to a report, if the benchmark has one. */
  Report withStreams(Report alone, Engine server, Callable<Connection> clients)
      throws SQLException, InterruptedException {
    return alone;
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    options.requireMemoryForGenerator();
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = cleanup.scratchDirectory();
      WarehouseConfig config = options.resolve(scratch.resolve("gannet"), 0);
      String server =
          url != null ? url : ServerUrl.of(cleanup.add(Standalone.start(config)).address()).jdbc();
      try (Connection connection = ServerUrl.connect(server, config.listeners().password())) {
        Engine engine = new Engine("Gannet", connection);
        configure(engine);
        int threads = Runtime.getRuntime().availableProcessors();
        Report report =
            run(
                engine,
                Optional.ofNullable(against).map(_ -> new DuckDb(threads, options.memoryBytes())),
                scratch);
        Callable<Connection> clients =
            () -> {
              Connection client = ServerUrl.connect(server, config.listeners().password());
              configure(new Engine("Gannet", client));
              return client;
            };
        return print(withStreams(report, engine, clients), threads);
      }
    }
  }

  private void configure(Engine engine) throws SQLException {
    if (options.executors != null) {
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

  private int print(Report report, int threads) {
    System.out.printf(
        "%n%s at scale %s: medians of %d passes after %d to warm up%n",
        title(), scale, passes, warmups);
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
}
