package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Grants the executors of one warehouse to queries. Any thread may call it. */
public final class ResourceManager implements Grants, Liveness {
  private final CopyOnWriteArrayList<NodeId> members = new CopyOnWriteArrayList<>();
  private final AtomicInteger turn = new AtomicInteger();

  /** Makes an executor available to later queries. */
  public void join(NodeId executor) {
    members.addIfAbsent(executor);
  }

  /** Keeps an executor out of later grants. */
  public void leave(NodeId executor) {
    members.remove(executor);
  }

  public List<NodeId> executors() {
    return List.copyOf(members);
  }

  /** Sizes a query, and gives it the executors that own most of its bytes. */
  public Grant grant(Demand demand) {
    List<NodeId> candidates = new ArrayList<>(members);
    if (candidates.isEmpty()) {
      throw SqlError.of(SqlState.INSUFFICIENT_RESOURCES, "no executor is running");
    }
    Map<NodeId, Long> ownedBytes = new HashMap<>();
    for (Demand.Read read : demand.reads()) {
      // Even a read of no column needs its file's footer, which is cached too.
      ownedBytes.merge(Rendezvous.best(read.split(), candidates), read.bytes() + 1, Long::sum);
    }
    // The sort is stable, so executors that own nothing take turns.
    Collections.rotate(candidates, turn.getAndIncrement());
    candidates.sort(Comparator.comparingLong(executor -> -ownedBytes.getOrDefault(executor, 0L)));
    Sizing sizing = Sizing.of(demand, candidates.size());
    return new Grant(candidates.subList(0, sizing.executors()), sizing.reason());
  }

  @Override
  public Grant preview(Demand demand) {
    return grant(demand);
  }

  @Override
  public Grant acquire(Demand demand) {
    return grant(demand);
  }

  @Override
  public Grant renew(Grant grant) {
    return grant;
  }

  @Override
  public void release(Grant grant) {}

  @Override
  public boolean isAlive(NodeId node) {
    return true;
  }

  @Override
  public Subscription onDeath(Consumer<NodeId> listener) {
    return () -> {};
  }

  @Override
  public void suspect(NodeId node) {}
}
