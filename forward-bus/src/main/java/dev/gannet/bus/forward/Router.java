package dev.gannet.bus.forward;

import dev.gannet.bus.wire.BusAddress;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Signal;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.net.Link;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Purpose;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Knows the port for each address. Whenever packets may have been dropped, it tells every process
 * that may have sent or awaited them.
 *
 * <p>The pool has two halves, so that it cannot deadlock. Packets for local processes need only
 * those processes to read, which they do whatever their queries are doing. Packets for other hosts
 * need only the first half of those hosts.
 */
final class Router {
  final Endpoint self;
  final Budget inbound;
  final Budget outbound;

  private final Network network;
  private final Map<String, LocalPort> nodes = new ConcurrentHashMap<>();

  /** The first link sends. There is a second if both hosts dialled at once. */
  private final Map<Endpoint, List<PeerPort>> peers = new ConcurrentHashMap<>();

  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Router(Network network, Endpoint self, long poolBytes) {
    this.network = network;
    this.self = self;
    inbound = new Budget(poolBytes / 2);
    outbound = new Budget(poolBytes / 2);
  }

  /** Has a link closed with the router. */
  Link keep(Link link) {
    links.removeIf(Link::isClosed);
    links.add(link);
    if (closed) {
      close();
    }
    return link;
  }

  void route(Packet packet) {
    Endpoint host = packet.route().destination().host();
    if (host.equals(self)) {
      deliver(packet);
    } else if (!closed) {
      List<PeerPort> ports = peers.get(host);
      (ports == null ? dial(host) : ports.getFirst()).offer(packet);
    }
  }

  /** Hands a packet to a process of this host. */
  void deliver(Packet packet) {
    BusAddress destination = packet.route().destination();
    LocalPort port = nodes.get(destination.node());
    if (port != null) {
      port.offer(packet);
    } else if (destination.node().isEmpty()) {
      Set.copyOf(nodes.values()).forEach(each -> each.offer(packet));
    } else if (packet.kind() != Packet.Kind.LOST) {
      route(Packet.lost(destination, packet.route().source()));
    }
  }

  private synchronized PeerPort dial(Endpoint host) {
    if (!peers.containsKey(host)) {
      network.connect(
          host,
          Purpose.DATA,
          link -> {
            new Signal.Hello(self).sendOn(keep(link));
            PeerPort port = new PeerPort(link, this, host);
            meet(host, port);
            return port;
          });
    }
    return Objects.requireNonNull(peers.get(host)).getFirst();
  }

  synchronized void meet(Endpoint host, PeerPort port) {
    peers.merge(
        host, List.of(port), (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
  }

  /** Closes all links with a host once one has closed, so that it also learns of the loss. */
  void lose(Endpoint host, PeerPort port) {
    synchronized (this) {
      List<PeerPort> ports = peers.getOrDefault(host, List.of());
      if (ports.contains(port)) {
        peers.remove(host);
        ports.forEach(each -> each.link.close("its other link was lost"));
      }
    }
    // Also for the second link: a packet may have been offered to it since the first closed.
    deliver(Packet.lost(BusAddress.allOf(host), BusAddress.allOf(self)));
  }

  /** Makes these the nodes of a process. */
  void register(LocalPort port, Set<String> names) {
    names.forEach(name -> nodes.put(name, port));
    for (String name : List.copyOf(nodes.keySet())) {
      if (!names.contains(name) && nodes.remove(name, port)) {
        announceLoss(name);
      }
    }
  }

  void detach(LocalPort port) {
    register(port, Set.of());
  }

  private void announceLoss(String node) {
    BusAddress lost = new BusAddress(node, self);
    deliver(Packet.lost(lost, BusAddress.allOf(self)));
    peers.forEach(
        (host, ports) -> ports.getFirst().offer(Packet.lost(lost, BusAddress.allOf(host))));
  }

  int nodeCount() {
    return nodes.size();
  }

  int peerLinks() {
    return peers.values().stream().mapToInt(List::size).sum();
  }

  void close() {
    closed = true;
    links.forEach(link -> link.close("the forward node is shutting down"));
  }
}
