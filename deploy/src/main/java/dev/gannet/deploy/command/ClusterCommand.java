package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.Listeners;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.local.ClusterDirectory;
import dev.gannet.deploy.local.ClusterPlan;
import dev.gannet.deploy.local.Contact;
import dev.gannet.deploy.local.Detached;
import dev.gannet.deploy.local.JavaCommand;
import dev.gannet.deploy.local.LocalCluster;
import dev.gannet.resources.membership.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "cluster",
    description = "Run every role as its own process on this machine.",
    subcommands = {
      ClusterCommand.Up.class,
      ClusterCommand.Run.class,
      ClusterCommand.Status.class,
      ClusterCommand.Down.class
    })
final class ClusterCommand {
  /** All subcommands take the same options, so that a script can pass one list to each. */
  abstract static class Subcommand implements Callable<Integer>, OptionDefaults.Configurable {
    @Option(
        names = "--hosts",
        paramLabel = "N",
        converter = Converters.NodeCount.class,
        description = "Groups of processes, each with a forward node (default: 1).")
    int hosts = 1;

    @Option(
        names = "--coordinators",
        paramLabel = "N",
        converter = Converters.NodeCount.class,
        description =
            "Coordinator i, from 0, listens on --port + i and --http-port + i (default: 1).")
    int coordinators = 1;

    @Option(
        names = "--threads",
        paramLabel = "N",
        converter = Converters.Threads.class,
        description =
            "The threads of each executor (default: the cores, divided among a warehouse's).")
    @Nullable Integer threads;

    @Mixin final ServerOptions server = new ServerOptions();
    @Mixin final TimeOptions times = new TimeOptions();
    @Spec @Nullable CommandSpec spec;

    Map<String, String> options() {
      return OptionDefaults.given(requireNonNull(spec));
    }

    ClusterDirectory directory() {
      return new ClusterDirectory(server.stores.data());
    }
  }

  @Command(
      name = "up",
      sortOptions = false,
      description = "Start a cluster in the background, and return when it is ready.")
  static final class Up extends Subcommand {
    @Override
    public Integer call() throws IOException {
      var _ = server.resolve();
      String ready = Detached.start(directory(), options());
      System.err.print(table(Contact.survey(directory())));
      System.out.println(ready);
      return ExitCode.OK;
    }
  }

  /** The supervisor that {@code up} leaves running. */
  @Command(name = "run", hidden = true)
  static final class Run extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
      ClusterPlan plan =
          new ClusterPlan(
              server.resolve(),
              options(),
              ClusterPlan.loopbackHosts(hosts),
              coordinators,
              InetAddress.getLoopbackAddress(),
              times.nodeTimeout,
              JavaCommand.inheritedFlags());
      try (Cleanup cleanup = new Cleanup()) {
        LocalCluster cluster = cleanup.add(LocalCluster.launch(plan));
        cluster.awaitReady();
        Listeners first = cluster.listeners(0);
        ServerUrl.of(new InetSocketAddress(first.address(), first.port()))
            .announce(first.httpPort());
        cleanup.awaitSignal();
      }
      return ExitCode.OK;
    }
  }

  @Command(
      name = "status",
      sortOptions = false,
      description = "List the nodes of the cluster in --data; fail if it does not answer.")
  static final class Status extends Subcommand {
    @Override
    public Integer call() throws IOException {
      Set<String> running = directory().processes().keySet();
      if (running.isEmpty()) {
        throw new StartupException("no cluster is running in \"" + server.stores.data() + "\"");
      }
      List<Node> nodes = Contact.survey(directory());
      if (nodes.isEmpty()) {
        throw new StartupException(
            "no coordinator answers; these are running: " + String.join(", ", running));
      }
      System.out.print(table(nodes));
      return ExitCode.OK;
    }
  }

  @Command(name = "down", sortOptions = false, description = "Stop the cluster in --data.")
  static final class Down extends Subcommand {
    @Override
    public Integer call() throws IOException {
      System.out.println(
          directory().stop() ? "The cluster has stopped." : "No cluster is running.");
      return ExitCode.OK;
    }
  }

  private static String table(List<Node> nodes) {
    String line = "%-24s %-12s %-10s %8s  %-12s %-9s %s";
    Stream<String> rows =
        nodes.stream()
            .map(
                node ->
                    line.formatted(
                        node.id(),
                        node.role(),
                        node.host(),
                        node.pid(),
                        node.warehouse(),
                        node.state().name().toLowerCase(Locale.ROOT),
                        node.address()));
    return Stream.concat(
            Stream.of(
                line.formatted("NODE", "ROLE", "HOST", "PID", "WAREHOUSE", "STATE", "ADDRESS")),
            rows)
        .map(row -> row.stripTrailing() + "\n")
        .collect(Collectors.joining());
  }
}
