package dev.gannet.deploy.command;

import dev.gannet.core.control.Endpoint;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.node.CoordinatorNode;
import dev.gannet.deploy.node.ExecutorNode;
import dev.gannet.deploy.node.ForwardProcess;
import dev.gannet.deploy.node.NetworkConfig;
import dev.gannet.deploy.node.Parts;
import dev.gannet.metadata.cluster.Warehouse;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Runs one role until a signal ends it. Every role accepts the options of all, so that one file or
 * one set of variables can serve a whole host.
 */
abstract class RoleCommand implements Callable<Integer> {
  @Mixin final ServerOptions server = new ServerOptions();
  @Mixin final NodeOptions node = new NodeOptions();

  /** Starts the role, says that it is ready, and gives what to do first when a signal comes. */
  abstract Runnable start(Parts parts);

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Cleanup cleanup = new Cleanup()) {
      Parts parts = new Parts();
      cleanup.add(parts::close);
      parts.onClose(start(parts));
      cleanup.awaitSignal();
    }
    return ExitCode.OK;
  }

  @Command(
      name = "coordinator",
      sortOptions = false,
      description = "Run one coordinator of a cluster.")
  static final class Coordinate extends RoleCommand implements OptionDefaults.Configurable {
    @Option(
        names = "--supervisor",
        paramLabel = "HOST:PORT",
        converter = Converters.ControlAddress.class,
        description =
            "The process that starts and stops nodes; \"gannet cluster\" sets it (default: none).")
    @Nullable Endpoint supervisor;

    @Option(
        names = "--coordinators",
        paramLabel = "N",
        converter = Converters.NodeCount.class,
        description =
            "How many coordinators the supervisor is to keep (default: as many as before).")
    @Nullable Integer count;

    @Override
    Runnable start(Parts parts) {
      WarehouseConfig config = server.resolve();
      CoordinatorNode started =
          CoordinatorNode.startProcess(
              node.resolve(config, NodeOptions.COORDINATOR_PORT),
              config,
              node.name(),
              Optional.ofNullable(supervisor),
              count == null ? OptionalInt.empty() : OptionalInt.of(count),
              parts);
      ServerUrl.of(started.address()).announce(started.httpPort());
      return () -> started.drain(node.times.drainTimeout);
    }
  }

  @Command(name = "executor", sortOptions = false, description = "Run one executor of a cluster.")
  static final class Execute extends RoleCommand implements OptionDefaults.Configurable {
    @Option(
        names = "--warehouse",
        paramLabel = "NAME",
        description = "The warehouse that it works for (default: default).")
    String warehouse = Warehouse.DEFAULT.name();

    @Override
    Runnable start(Parts parts) {
      Warehouse.requireValidName(warehouse);
      WarehouseConfig config = server.resolveWithoutPassword();
      ExecutorNode started =
          ExecutorNode.startProcess(
              node.resolve(config, 0),
              config,
              node.name(),
              warehouse,
              node.threads,
              node.seeds(),
              parts);
      System.out.println("ready: executor of warehouse " + warehouse);
      return () -> started.drain(node.times.drainTimeout);
    }
  }

  @Command(
      name = "forward",
      sortOptions = false,
      description = "Run the forward node of one host of a cluster.")
  static final class Forward extends RoleCommand {
    private static final int MIN_THREADS = 2;

    @Override
    Runnable start(Parts parts) {
      NetworkConfig network =
          node.resolve(server.resolveWithoutPassword(), NodeOptions.FORWARD_PORT);
      System.out.println(
          "ready: forward node at "
              + ForwardProcess.start(
                  network, node.name(), Math.max(MIN_THREADS, node.threads), node.seeds(), parts));
      return () -> {};
    }
  }
}
