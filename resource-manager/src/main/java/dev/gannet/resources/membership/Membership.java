package dev.gannet.resources.membership;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.resources.Grant;
import dev.gannet.resources.Liveness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One coordinator's picture of the cluster. Any thread may call it, and no call blocks. */
public final class Membership implements MembershipCalls, Liveness {
  private record Member(Node node, CompletableFuture<Void> attendance, boolean suspected) {}

  /**
   * What follows from the members. It is rebuilt when they change, so that reading costs nothing.
   */
  private record View(Map<NodeId, Node> alive, Map<String, Pool> pools) {}

  private final String cluster;
  private final Set<NodeId> own;
  private final Supplier<List<NodeId>> coordinators;
  private final Map<NodeId, Member> members = new HashMap<>();
  private final Set<Grant> holders = Sets.newIdentityHashSet();
  private final Multiset<NodeId> uses = HashMultiset.create();
  private final List<Consumer<NodeId>> mourners = new CopyOnWriteArrayList<>();
  private volatile View view = new View(Map.of(), Map.of());
  private volatile CompletableFuture<Void> nextChange = new CompletableFuture<>();

  /**
   * Starts with no members.
   *
   * @param own the nodes that live and die with this coordinator
   * @param coordinators all that there are, which nodes are told of
   */
  public Membership(String cluster, Set<NodeId> own, Supplier<List<NodeId>> coordinators) {
    this.cluster = cluster;
    this.own = own;
    this.coordinators = coordinators;
  }

  @Override
  public CompletableFuture<Void> attend(Node node, Optional<String> storesOf) {
    if (!storesOf.orElse(cluster).equals(cluster)) {
      return CompletableFuture.failedFuture(
          SqlError.of(
              SqlState.CONFIG_FILE_ERROR, "node \"%s\" belongs to another cluster", node.id()));
    }
    CompletableFuture<Void> attendance = new CompletableFuture<>();
    // A node that restarted at the same address before it was missed has still lost its work.
    change(
        node.id(),
        known -> known != null && known.node().started().equals(node.started()) ? known : null);
    change(node.id(), _ -> new Member(node, attendance, false));
    var _ =
        attendance.whenComplete(
            (_, _) ->
                change(
                    node.id(),
                    known -> known != null && known.attendance().isDone() ? null : known));
    return attendance;
  }

  @Override
  public CompletableFuture<Reply> beat(Node node) {
    change(node.id(), known -> known == null ? null : new Member(node, known.attendance(), false));
    return CompletableFuture.completedFuture(new Reply(coordinators.get(), isInUse(node)));
  }

  private synchronized boolean isInUse(Node node) {
    return uses.contains(node.id());
  }

  @Override
  public CompletableFuture<String> cluster() {
    return CompletableFuture.completedFuture(cluster);
  }

  /** Ends every node's attendance, as the death of this coordinator would. */
  public void dismissAll() {
    List<Member> all;
    synchronized (this) {
      all = List.copyOf(members.values());
    }
    all.forEach(member -> member.attendance().cancel(false));
  }

  @Override
  public CompletableFuture<List<NodeId>> coordinators() {
    return CompletableFuture.completedFuture(coordinators.get());
  }

  @Override
  public CompletableFuture<List<Node>> nodes() {
    return CompletableFuture.completedFuture(alive());
  }

  /** By role, then by name. */
  public List<Node> alive() {
    return List.copyOf(view.alive().values());
  }

  public List<NodeId> alive(NodeRole role) {
    return view.alive().values().stream()
        .filter(node -> node.role() == role)
        .map(Node::id)
        .toList();
  }

  public Pool pool(String warehouse) {
    return view.pools().getOrDefault(warehouse, Pool.EMPTY);
  }

  /** Completes when a node next comes, goes or changes. */
  public CompletableFuture<Void> nextChange() {
    return nextChange;
  }

  /**
   * Keeps executors from leaving until {@link #unuse}, if all of them still take queries. Since a
   * draining executor's beat takes the same lock, it is either refused here or told that it is in
   * use.
   */
  public synchronized boolean use(Grant grant) {
    List<NodeId> executors = grant.executors();
    for (NodeId executor : executors) {
      Node node = view.alive().get(executor);
      if (node == null || (node.state() != Node.State.READY && !uses.contains(executor))) {
        return false;
      }
    }
    if (holders.add(grant)) {
      uses.addAll(executors);
    }
    return true;
  }

  public synchronized void unuse(Grant grant) {
    if (holders.remove(grant)) {
      grant.executors().forEach(uses::remove);
    }
  }

  @Override
  public boolean isAlive(NodeId node) {
    return view.alive().containsKey(node) || own.contains(node);
  }

  @Override
  public Subscription onDeath(Consumer<NodeId> listener) {
    mourners.add(listener);
    return () -> mourners.remove(listener);
  }

  @Override
  public void suspect(NodeId node) {
    if (!own.contains(node)) {
      change(
          node, known -> known == null ? null : new Member(known.node(), known.attendance(), true));
    }
  }

  private void change(NodeId id, Function<@Nullable Member, @Nullable Member> update) {
    List<NodeId> dead;
    CompletableFuture<Void> changed;
    synchronized (this) {
      Member before = members.get(id);
      if (Objects.equals(before, members.compute(id, (_, known) -> update.apply(known)))) {
        return;
      }
      View old = view;
      view = survey();
      dead = old.alive().keySet().stream().filter(node -> !isAlive(node)).toList();
      changed = nextChange;
      nextChange = new CompletableFuture<>();
    }
    dead.forEach(node -> mourners.forEach(listener -> listener.accept(node)));
    changed.complete(null);
  }

  private View survey() {
    List<Node> heard =
        members.values().stream()
            .filter(member -> !member.suspected())
            .map(Member::node)
            .sorted(Comparator.comparing(Node::role).thenComparing(node -> node.id().name()))
            .toList();
    Set<Endpoint> forwards = new HashSet<>();
    heard.stream()
        .filter(node -> node.role() == NodeRole.FORWARD)
        .forEach(node -> forwards.add(node.id().forward()));
    Map<NodeId, Node> alive = new LinkedHashMap<>();
    Map<String, List<Node>> ready = new HashMap<>();
    for (Node node : heard) {
      boolean isExecutor = node.role() == NodeRole.EXECUTOR;
      if (!isExecutor || node.id().forward() == null || forwards.contains(node.id().forward())) {
        alive.put(node.id(), node);
        if (isExecutor && node.state() == Node.State.READY) {
          ready.computeIfAbsent(node.warehouse(), _ -> new ArrayList<>()).add(node);
        }
      }
    }
    return new View(alive, Map.copyOf(Maps.transformValues(ready, Pool::of)));
  }
}
