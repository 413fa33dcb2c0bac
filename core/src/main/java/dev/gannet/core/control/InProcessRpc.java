package dev.gannet.core.control;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Carries control messages between the roles of one process, as plain calls. */
public final class InProcessRpc implements Rpc {
  private record Service(NodeId node, Class<?> calls) {}

  private final Map<Service, Object> servers = new ConcurrentHashMap<>();

  @Override
  public <T> void serve(NodeId node, Class<T> calls, T server) {
    servers.put(new Service(node, calls), server);
  }

  @Override
  public void withdraw(NodeId node) {
    servers.keySet().removeIf(service -> service.node().equals(node));
  }

  @Override
  public <T> T client(NodeId node, Class<T> calls) {
    Object server = servers.get(new Service(node, calls));
    return server != null
        ? calls.cast(server)
        : Stubs.of(calls, (_, _) -> CompletableFuture.failedFuture(Stubs.notRunning(node)));
  }
}
