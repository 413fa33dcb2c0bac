package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNullElse;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.net.ClusterSecret;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.node.NetworkConfig;
import dev.gannet.deploy.node.SecretFiles;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a process that runs one role. See {@link OptionDefaults}. */
final class NodeOptions implements OptionDefaults.Configurable {
  static final int COORDINATOR_PORT = 7480;
  static final int FORWARD_PORT = 6480;

  @Option(
      names = "--join",
      paramLabel = "HOST:PORT",
      split = ",",
      converter = Converters.ControlAddress.class,
      description =
          "Coordinators for an executor or forward node to register with; any one names the others"
              + " (default: 127.0.0.1:7480).")
  @Nullable List<Endpoint> join;

  @Option(
      names = "--secret-file",
      paramLabel = "FILE",
      description =
          "A file whose first line is the secret that all nodes share (default: cluster.secret in"
              + " --data).")
  @Nullable Path secretFile;

  @Option(
      names = "--node-listen",
      paramLabel = "ADDRESS",
      converter = Converters.Address.class,
      description = "The address on which to take other nodes (default: --listen).")
  @Nullable InetAddress listen;

  @Option(
      names = "--node-port",
      paramLabel = "N",
      converter = Converters.Port.class,
      description =
          "The port on which to take other nodes (default: 7480 for a coordinator, 6480 for a"
              + " forward node, a free one for an executor).")
  @Nullable Integer port;

  @Option(
      names = "--advertise",
      paramLabel = "HOST",
      description =
          "The name or address by which other hosts reach this one (default: --node-listen).")
  @Nullable String advertise;

  @Option(
      names = "--host",
      paramLabel = "NAME",
      description = "This host's name in lists of nodes (default: --advertise).")
  @Nullable String host;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description =
          "This node's name. An executor that keeps its name is given the data in its disk cache"
              + " (default: its role and address).")
  @Nullable String name;

  @Option(
      names = "--forward-socket",
      paramLabel = "FILE",
      description =
          "Where the processes of this host meet its forward node (default: forward.socket in"
              + " --data).")
  @Nullable Path socket;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = Converters.Threads.class,
      description = "The threads of an executor or a forward node (default: one for each core).")
  int threads = Runtime.getRuntime().availableProcessors();

  @Mixin final TimeOptions times = new TimeOptions();

  NetworkConfig resolve(WarehouseConfig config, int defaultPort) {
    InetAddress address = requireNonNullElse(listen, config.listeners().address());
    if (advertise == null && address.isAnyLocalAddress()) {
      throw new StartupException(
          "listening on %s needs --advertise, the address that other hosts use"
              .formatted(address.getHostAddress()));
    }
    String advertised = requireNonNullElse(advertise, address.getHostAddress());
    return new NetworkConfig(
        address,
        requireNonNullElse(port, defaultPort),
        advertised,
        requireNonNullElse(host, advertised),
        requireNonNullElse(socket, config.data().resolve("forward.socket")),
        ClusterSecret.of(
            SecretFiles.read(
                requireNonNullElse(secretFile, WarehouseConfig.clusterSecret(config.data())),
                "secret file")),
        config.listeners().tls(),
        times.nodeTimeout);
  }

  Optional<String> name() {
    return Optional.ofNullable(name);
  }

  List<NodeId> seeds() {
    return requireNonNullElse(join, List.of(new Endpoint("127.0.0.1", COORDINATOR_PORT))).stream()
        .map(NodeId::at)
        .toList();
  }
}
