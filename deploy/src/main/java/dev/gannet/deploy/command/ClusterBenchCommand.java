package dev.gannet.deploy.command;

import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Results;
import dev.gannet.benchmarks.tpch.TpchComparison;
import dev.gannet.coordinator.Listeners;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.local.ClusterPlan;
import dev.gannet.deploy.local.JavaCommand;
import dev.gannet.deploy.local.LocalCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "cluster",
    sortOptions = false,
    description =
        "Time TPC-H in one process, and on a cluster of this machine with and without checkpoints."
            + " Fails if their answers differ.")
final class ClusterBenchCommand implements Callable<Integer> {
  @Option(
      names = "--scale",
      paramLabel = "N",
      converter = Converters.Scale.class,
      description = "TPC-H's scale factor (default: 1).")
  double scale = 1;

  @Option(
      names = "--warmups",
      paramLabel = "N",
      converter = Converters.Warmups.class,
      description = "Passes before the measured ones, in which six JVMs compile (default: 20).")
  int warmups = 20;

  @Option(
      names = "--passes",
      paramLabel = "N",
      converter = Converters.Passes.class,
      description = "Measured passes (default: 5).")
  int passes = 5;

  @Option(
      names = "--hosts",
      paramLabel = "N",
      converter = Converters.NodeCount.class,
      description =
          "Each has a forward node and an executor, and they divide the cores (default: 2).")
  int hosts = 2;

  @Override
  public Integer call() throws IOException, SQLException {
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = cleanup.scratchDirectory();
      ServerOptions defaults = new ServerOptions();
      // The two servers run side by side.
      defaults.memory = defaults.memoryBytes() * 2 / 3;
      InetSocketAddress single =
          cleanup.add(Standalone.start(defaults.resolve(scratch.resolve("single"), 0))).address();
      TimeOptions times = new TimeOptions();
      LocalCluster cluster =
          cleanup.add(
              LocalCluster.launch(
                  new ClusterPlan(
                      defaults.resolve(scratch.resolve("cluster"), 0),
                      Map.of(),
                      ClusterPlan.loopbackHosts(hosts),
                      1,
                      InetAddress.getLoopbackAddress(),
                      times.nodeTimeout,
                      JavaCommand.inheritedFlags())));
      cluster.awaitReady();
      Listeners first = cluster.listeners(0);
      InetSocketAddress spread = new InetSocketAddress(first.address(), first.port());
      try (Connection one = connect(single);
          Connection streamed = connect(spread);
          Connection saved = connect(spread)) {
        Engine checkpoints = new Engine("checkpoints", saved);
        checkpoints.execute("SET checkpoints = on");
        return race(
            new Engine("one process", one), new Engine("cluster", streamed), checkpoints, scratch);
      }
    }
  }

  private static Connection connect(InetSocketAddress server) throws SQLException {
    return ServerUrl.connect(ServerUrl.of(server).jdbc(), Optional.empty());
  }

  private int race(Engine single, Engine cluster, Engine checkpoints, Path scratch)
      throws SQLException, IOException {
    for (Engine engine : List.of(single, cluster, checkpoints)) {
      engine.execute("SET result_cache = off");
    }
    TpchComparison.Outcome outcome =
        new TpchComparison(scale, warmups, passes, scratch, System.err::println)
            .run(List.of(single, cluster, checkpoints));
    Results results = outcome.results();
    System.out.printf(
        "%nTPC-H at scale %s: medians of %d passes after %d to warm up%n", scale, passes, warmups);
    System.out.printf(
        "%d cores; %d hosts with one executor each%n%n%s%n",
        Runtime.getRuntime().availableProcessors(), hosts, results.table(outcome.loadTimes()));
    System.out.printf(
        Locale.ROOT,
        "The cluster takes %.2f times as long as one process. Checkpoints add %.0f%%.%n",
        results.total(cluster) / results.total(single),
        100 * (results.total(checkpoints) / results.total(cluster) - 1));
    results.mismatches().forEach(mismatch -> System.out.println("WRONG ANSWER: " + mismatch));
    return results.mismatches().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
