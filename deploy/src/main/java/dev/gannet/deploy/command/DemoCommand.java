package dev.gannet.deploy.command;

import com.google.common.base.Stopwatch;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.tpch.TpchData;
import dev.gannet.benchmarks.tpch.TpchLoader;
import dev.gannet.benchmarks.tpch.TpchQueries;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    sortOptions = false,
    description = "Start a warehouse, load TPC-H, time its 22 queries and keep serving.")
final class DemoCommand implements Callable<Integer> {
  @Option(
      names = "--scale",
      paramLabel = "N",
      converter = Converters.Scale.class,
      description = "TPC-H's scale factor, about the gigabytes of text (default: 1).")
  double scale = 1;

  @Option(names = "--exit", description = "Stop after the queries.")
  boolean exit;

  @Mixin final ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    options.requireMemoryForGenerator();
    WarehouseConfig config = options.resolve();
    try (Cleanup cleanup = new Cleanup()) {
      Standalone server = cleanup.add(Standalone.start(config));
      ServerUrl url = ServerUrl.of(server.address());
      try (Connection connection = ServerUrl.connect(url.jdbc(), config.listeners().password())) {
        load(new TpchLoader(connection, scale));
        runQueries(new Engine("Gannet", connection));
      }
      System.out.println(
          exit
              ? "\nTo query these tables, run \"gannet start\" with the same options, then:"
              : "\nConnect with psql or JDBC. Ctrl-C stops the server.");
      System.out.printf("  %s%n  %s%n", url.psql(), url.jdbc());
      if (!exit) {
        url.announce(server.httpPort());
        cleanup.awaitSignal();
      }
    }
    return ExitCode.OK;
  }

  private void load(TpchLoader loader) throws SQLException, IOException {
    if (loader.isLoaded()) {
      System.out.println("TPC-H at scale " + scale + " is already loaded.");
      return;
    }
    System.out.println("Generating and loading TPC-H at scale " + scale);
    Stopwatch watch = Stopwatch.createStarted();
    loader.load(new TpchData(scale, new ProgressBar())::write);
    System.out.println("Loaded in " + watch + ".");
  }

  /** The first run also pays for reading the files and compiling the engine, so we show two. */
  private void runQueries(Engine engine) throws SQLException {
    engine.execute("SET result_cache = off");
    String format = "%-5s %8s %9d ms %9d ms%n";
    System.out.printf("%n%-5s %8s %12s %12s%n", "", "rows", "first run", "second run");
    long firstTotal = 0;
    long secondTotal = 0;
    for (Query query : TpchQueries.all(scale)) {
      Stopwatch watch = Stopwatch.createStarted();
      int rows = engine.fetch(query.sql()).size();
      long first = watch.elapsed().toMillis();
      engine.fetch(query.sql());
      long second = watch.elapsed().toMillis() - first;
      System.out.printf(format, query.name(), rows, first, second);
      firstTotal += first;
      secondTotal += second;
    }
    System.out.printf(format, "total", "", firstTotal, secondTotal);
  }
}
