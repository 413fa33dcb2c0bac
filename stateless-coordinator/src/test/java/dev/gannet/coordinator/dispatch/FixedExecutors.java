package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.NodeId;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import dev.gannet.resources.Grants;
import dev.gannet.resources.Liveness;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Grants executors in the order in which they joined, and lets a test declare them dead. */
final class FixedExecutors implements Grants, Liveness {
  private final List<NodeId> live = new CopyOnWriteArrayList<>();
  private final Set<NodeId> dead = ConcurrentHashMap.newKeySet();
  private final List<Consumer<NodeId>> listeners = new CopyOnWriteArrayList<>();

  void join(NodeId executor) {
    live.add(executor);
  }

  @Override
  public Grant preview(Demand demand) {
    int wanted = demand.isLoad() ? live.size() : demand.requestedExecutors();
    return new Grant(live.subList(0, Math.clamp(wanted, 1, live.size())), "as the test asks");
  }

  @Override
  public Grant acquire(Demand demand) {
    return preview(demand);
  }

  @Override
  public Grant renew(Grant grant) {
    return new Grant(
        live.subList(0, Math.min(live.size(), grant.executors().size())), grant.reason());
  }

  @Override
  public void release(Grant grant) {}

  @Override
  public boolean isAlive(NodeId node) {
    return !dead.contains(node);
  }

  @Override
  public Subscription onDeath(Consumer<NodeId> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public void suspect(NodeId node) {
    live.remove(node);
    if (dead.add(node)) {
      listeners.forEach(listener -> listener.accept(node));
    }
  }
}
