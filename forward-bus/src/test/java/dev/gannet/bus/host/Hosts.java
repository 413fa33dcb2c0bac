package dev.gannet.bus.host;

import dev.gannet.bus.forward.ForwardNode;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.net.ClusterSecret;
import dev.gannet.core.net.Network;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Forward nodes and processes with real sockets and shared memory, inside one test. */
final class Hosts implements AutoCloseable {
  static final int CREDIT_BYTES = 64 << 10;

  /** A process with one node. */
  record Member(NodeId id, HostBus bus, Network network) {}

  private final Path directory;
  private final long poolBytes;
  private final List<Network> networks = new ArrayList<>();
  private final List<HostBus> buses = new ArrayList<>();
  private final Map<String, ForwardNode> forwards = new HashMap<>();

  Hosts(Path directory, long poolBytes) {
    this.directory = directory;
    this.poolBytes = poolBytes;
  }

  Network network() {
    ClusterSecret secret = ClusterSecret.of("the secret of this test");
    networks.add(new Network(secret, Optional.empty(), Duration.ofSeconds(60), 2));
    return networks.getLast();
  }

  Path socket(String host) {
    return directory.resolve(host + ".socket");
  }

  ForwardNode forward(String host) {
    return forwards.computeIfAbsent(host, _ -> start(host, 0));
  }

  private ForwardNode start(String host, int port) {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    return new ForwardNode(
        network(),
        new InetSocketAddress(loopback, port),
        loopback.getHostAddress(),
        socket(host),
        poolBytes);
  }

  /** Starts a closed forward node again, on the same port. */
  void restart(String host) {
    forwards.put(host, start(host, forward(host).endpoint().port()));
  }

  Member join(String host, String name) {
    return join(host, name, CREDIT_BYTES);
  }

  Member join(String host, String name, int creditBytes) {
    Endpoint forward = forward(host).endpoint();
    Network network = network();
    buses.add(HostBus.attach(network, socket(host), creditBytes));
    NodeId id = new NodeId(name, null, forward);
    buses.getLast().register(id);
    return new Member(id, buses.getLast(), network);
  }

  long pooledBytes() {
    return forwards.values().stream().mapToLong(node -> node.status().pooledBytes()).sum();
  }

  /** The test's own timeout ends the wait. */
  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(5);
    }
  }

  @Override
  public void close() {
    buses.forEach(HostBus::close);
    forwards.values().forEach(ForwardNode::close);
    networks.forEach(Network::close);
  }
}
