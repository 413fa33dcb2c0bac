package dev.gannet.bus.forward;

import dev.gannet.bus.wire.HostFiles;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Purpose;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * Carries all frames into and out of one host. Each of its links has one of the network's threads.
 * It dials another forward node when it first has a packet for it: a node's id, which membership
 * spreads, names its forward node.
 */
public final class ForwardNode implements AutoCloseable {
  public static final long DEFAULT_POOL_BYTES = 64 << 20;

  static final System.Logger LOG = System.getLogger(ForwardNode.class.getName());

  /**
   * What a forward node holds now.
   *
   * @param nodes the coordinators and executors that are registered
   * @param peerLinks its connections with other forward nodes
   * @param pooledBytes the packets that wait in it
   */
  public record Status(int nodes, int peerLinks, long pooledBytes) {}

  private final HostFiles files;
  private final Router router;
  private final Network.Server peers;
  private final Network.Server processes;

  /**
   * Starts to serve.
   *
   * @param advertisedHost the name under which other hosts reach {@code address}
   * @param socket where the processes of this host attach
   */
  public ForwardNode(
      Network network,
      InetSocketAddress address,
      String advertisedHost,
      Path socket,
      long poolBytes) {
    files = new HostFiles(socket);
    // The router needs the port, and a peer may connect as soon as there is one.
    CompletableFuture<Router> ready = new CompletableFuture<>();
    peers =
        network.listen(
            address,
            Purpose.DATA,
            link -> new PeerPort(ready.join().keep(link), ready.join(), null));
    router = new Router(network, new Endpoint(advertisedHost, peers.port()), poolBytes);
    ready.complete(router);
    try {
      files.clear();
      processes =
          network.listen(
              UnixDomainSocketAddress.of(files.socket()),
              Purpose.ATTACHMENT,
              link -> LocalPort.open(router.keep(link), router, files));
    } catch (IOException | SqlError e) {
      peers.close();
      throw SqlError.of(
              SqlState.SYSTEM_ERROR, "could not use socket \"%s\": %s", socket, e.getMessage())
          .causedBy(e);
    }
  }

  public Endpoint endpoint() {
    return router.self;
  }

  public Status status() {
    return new Status(
        router.nodeCount(),
        router.peerLinks(),
        router.inbound.usedBytes() + router.outbound.usedBytes());
  }

  @Override
  public void close() {
    processes.close();
    peers.close();
    router.close();
    try {
      files.clear();
    } catch (IOException _) {
      // The next forward node of this host removes them.
    }
  }
}
