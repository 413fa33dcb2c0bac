package dev.gannet.core.rpc;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Stubs;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.net.Link;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Purpose;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/**
 * Carries control messages between processes, over one link to each that it calls. A link that is
 * lost fails its calls, and the next call makes a new one. Nodes of its own process get plain
 * calls.
 */
public final class NetworkRpc implements Rpc, AutoCloseable {
  private record Server(NodeId node, Class<?> calls, Object target, Map<String, Method> methods) {}

  private final Network network;
  private final Network.Server socket;
  private final List<Server> servers = new CopyOnWriteArrayList<>();
  private final Map<Endpoint, Caller> callers = new ConcurrentHashMap<>();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final java.util.concurrent.Executor replies =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("replies").daemon().factory());

  /** Starts to take calls at an address. */
  public NetworkRpc(Network network, InetSocketAddress address) {
    this.network = network;
    socket = network.listen(address, Purpose.CONTROL, link -> new Callee(keep(link), this::invoke));
  }

  private Link keep(Link link) {
    links.removeIf(Link::isClosed);
    links.add(link);
    return link;
  }

  /** The port that it got, if it asked for any. */
  public int port() {
    return socket.port();
  }

  @Override
  public <T> void serve(NodeId node, Class<T> calls, T server) {
    Map<String, Method> methods = new HashMap<>();
    for (Method method : calls.getMethods()) {
      if (!method.isDefault() && !java.lang.reflect.Modifier.isStatic(method.getModifiers())) {
        method.setAccessible(true);
        if (methods.put(method.getName(), method) != null) {
          throw new IllegalArgumentException("calls cannot be overloaded: " + method);
        }
      }
    }
    // The newest is found first, so there is no instant without a server.
    Server added = new Server(node, calls, server, methods);
    List<Server> replaced = servers.stream().filter(old -> serves(old, node, calls)).toList();
    servers.addFirst(added);
    replaced.forEach(old -> servers.remove(servers.lastIndexOf(old)));
  }

  private static boolean serves(Server server, NodeId node, Class<?> calls) {
    return server.calls() == calls && server.node().equals(node);
  }

  @Override
  public void withdraw(NodeId node) {
    servers.removeIf(server -> server.node().equals(node));
  }

  @Override
  public <T> T client(NodeId node, Class<T> calls) {
    for (Server server : servers) {
      if (serves(server, node, calls)) {
        return calls.cast(server.target());
      }
    }
    return Stubs.of(
        calls,
        (method, arguments) ->
            call(
                node,
                new Envelope.Invocation(
                    node.name(), calls.getName(), method.getName(), arguments)));
  }

  private CompletableFuture<?> call(NodeId node, Envelope.Invocation invocation) {
    Endpoint endpoint = node.control();
    if (endpoint == null) {
      return CompletableFuture.failedFuture(Stubs.notRunning(node));
    }
    try {
      Caller caller = callers.get(endpoint);
      return (caller == null || caller.isLost() ? dial(endpoint) : caller).call(invocation);
    } catch (SqlError e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private synchronized Caller dial(Endpoint endpoint) {
    callers.values().removeIf(Caller::isLost);
    if (!callers.containsKey(endpoint)) {
      network.connect(
          endpoint,
          Purpose.CONTROL,
          link -> {
            Caller caller = new Caller(keep(link), replies);
            callers.put(endpoint, caller);
            return caller;
          });
    }
    return Objects.requireNonNull(callers.get(endpoint));
  }

  private CompletableFuture<?> invoke(Envelope.Invocation invocation) {
    for (Server server : servers) {
      Method method = server.methods().get(invocation.method());
      if (method != null
          && server.calls().getName().equals(invocation.calls())
          && (invocation.node().isEmpty() || server.node().name().equals(invocation.node()))) {
        try {
          return method.invoke(server.target(), invocation.arguments().toArray())
                  instanceof CompletableFuture<?> result
              ? result
              : CompletableFuture.completedFuture(null);
        } catch (ReflectiveOperationException e) {
          throw SqlError.from(e);
        }
      }
    }
    throw invocation.node().isEmpty()
        ? SqlError.of(
            SqlState.CONNECTION_FAILURE, "the node there does not serve these calls, or not yet")
        : Stubs.notRunning(new NodeId(invocation.node()));
  }

  /** Stops taking calls, and fails those under way in both directions. */
  @Override
  public void close() {
    socket.close();
    links.forEach(link -> link.close("this node is shutting down"));
  }
}
