package dev.gannet.bus.host;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.InProcessBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.bus.wire.BusAddress;
import dev.gannet.bus.wire.HostFiles;
import dev.gannet.bus.wire.Route;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.net.Link;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Purpose;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The bus of a process in a cluster. A stream between two of its own nodes stays in the process,
 * and all others go through shared memory to the forward node. If that is lost, their attempts
 * fail, and the process attaches again as soon as it can.
 */
public final class HostBus implements ForwardBus, AutoCloseable {
  private static final Duration REATTACH_DELAY = Duration.ofMillis(100);
  private static final Duration START_PATIENCE = Duration.ofSeconds(60);

  /** Frames wait so many of the network's timeouts for their task. */
  private static final int EARLY_TIMEOUTS = 6;

  private final Network network;
  private final Path socket;
  private final InProcessBus local;
  private final Uplink uplink = new Uplink();
  private final TrafficTable traffic;
  private final Set<String> nodes = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Endpoint> forward = new CompletableFuture<>();
  private volatile @Nullable Attachment attachment;
  private volatile String lastFailure = "it did not answer";
  private boolean closed;

  private HostBus(Network network, Path socket, int creditBytes) {
    this.network = network;
    this.socket = new HostFiles(socket).socket();
    local = new InProcessBus(creditBytes);
    traffic = new TrafficTable(creditBytes, uplink, network.timeout().multipliedBy(EARLY_TIMEOUTS));
  }

  /** Waits for the forward node at a socket, which may still be starting. */
  public static HostBus attach(Network network, Path socket) {
    return attach(network, socket, DEFAULT_CREDIT_BYTES);
  }

  /** All processes of a cluster must give their streams the same credit. */
  public static HostBus attach(Network network, Path socket, int creditBytes) {
    HostBus bus = new HostBus(network, socket, creditBytes);
    bus.connect();
    try {
      bus.forward.orTimeout(START_PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
      return bus;
    } catch (CompletionException _) {
      bus.close();
      throw SqlError.of(
              SqlState.CONNECTION_FAILURE, "this host has no forward node: %s", bus.lastFailure)
          .hint("Start one with the same socket and cluster secret.");
    }
  }

  private synchronized void connect() {
    if (!closed) {
      network.connect(socket, Purpose.ATTACHMENT, this::follow);
    }
  }

  private Attachment follow(Link link) {
    Attachment next = new Attachment(link, uplink, traffic, nodes);
    attachment = next;
    var _ = next.registered.thenAccept(endpoint -> check(endpoint, next));
    var _ =
        next.ended.thenAcceptAsync(
            reason -> {
              lastFailure = reason.getMessage();
              connect();
            },
            CompletableFuture.delayedExecutor(REATTACH_DELAY.toMillis(), TimeUnit.MILLISECONDS));
    return next;
  }

  /** The ids of this process's nodes name the first forward node, so no other can serve them. */
  private void check(Endpoint endpoint, Attachment next) {
    if (!forward.complete(endpoint) && !endpoint.equals(forward.getNow(endpoint))) {
      next.close();
    }
  }

  /** The forward node of this host, for the ids of this process's nodes. */
  public Endpoint forward() {
    return forward.join();
  }

  /** Whether frames can reach other processes now. */
  public boolean isAttached() {
    Attachment current = attachment;
    return current != null && current.registered.isDone() && !current.ended.isDone();
  }

  @Override
  public void register(NodeId node) {
    nodes.add(BusAddress.of(node).node());
    Objects.requireNonNull(attachment).announce().join();
  }

  @Override
  public void unregister(NodeId node) {
    nodes.remove(BusAddress.of(node).node());
    var _ = Objects.requireNonNull(attachment).announce();
  }

  @Override
  public Hold hold(Attempt attempt, Consumer<SqlError> onLoss) {
    Hold inProcess = local.hold(attempt, onLoss);
    Traffic held = traffic.hold(attempt);
    held.onLoss(onLoss);
    AtomicBoolean open = new AtomicBoolean(true);
    return new Hold() {
      @Override
      public CompletableFuture<Void> delivered() {
        return held.delivered();
      }

      @Override
      public void close() {
        if (open.getAndSet(false)) {
          inProcess.close();
          traffic.letGo(attempt, 1);
        }
      }
    };
  }

  @Override
  public Outbox outbox(StreamId stream) {
    Route route = Route.of(stream);
    return nodes.contains(route.destination().node())
        ? local.outbox(stream)
        : traffic.held(stream.attempt()).outbox(route);
  }

  @Override
  public Inbox inbox(StreamId stream) {
    Route route = Route.of(stream);
    return nodes.contains(route.source().node())
        ? local.inbox(stream)
        : traffic.held(stream.attempt()).inbox(route);
  }

  /** The ends of streams that are not yet freed. */
  public int openStreams() {
    return local.openStreams() + traffic.streamCount();
  }

  @Override
  public synchronized void close() {
    closed = true;
    Objects.requireNonNull(attachment).close();
  }
}
