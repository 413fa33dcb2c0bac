package dev.gannet.resources.membership;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.resources.Periodic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** Keeps one node registered with every coordinator, and takes it out again. */
public final class Registration implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(500);
  private static final Duration DRAIN_CHECK = Duration.ofMillis(50);

  /** The node's tie to one coordinator. */
  private static final class Tie {
    final MembershipCalls calls;
    final CompletableFuture<Void> attendance;
    final AtomicBoolean beating = new AtomicBoolean();

    /** Whether the coordinator knows that the node drains, and has no more use for it. */
    volatile boolean released;

    Tie(MembershipCalls calls, Node node, Optional<String> cluster) {
      this.calls = calls;
      attendance = calls.attend(node, cluster);
    }
  }

  private final Rpc rpc;
  private final Optional<String> cluster;
  private final List<NodeId> seeds;
  private final Map<NodeId, Tie> ties = new HashMap<>();
  private final Set<NodeId> seedsBeingAsked = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Void> accepted = new CompletableFuture<>();
  private final Periodic beats;
  private volatile Node node;
  private boolean closed;

  /**
   * Starts to register, and goes on trying for as long as it takes.
   *
   * @param cluster whose stores the node has opened, if any
   * @param seeds coordinators that can name the others
   */
  public Registration(Rpc rpc, Node node, Optional<String> cluster, List<NodeId> seeds) {
    this.cluster = cluster;
    this.rpc = rpc;
    this.node = node;
    this.seeds = List.copyOf(seeds);
    refresh();
    beats = Periodic.start("registration", INTERVAL, this::refresh);
  }

  /** Completes once a coordinator has the node as a member. */
  public CompletableFuture<Void> accepted() {
    return accepted.copy();
  }

  public synchronized void update(UnaryOperator<Node> change) {
    node = change.apply(node);
    beats.hasten();
  }

  private synchronized void meet(List<NodeId> coordinators) {
    for (NodeId coordinator : coordinators) {
      if (!closed && !ties.containsKey(coordinator)) {
        Tie tie = new Tie(rpc.client(coordinator, MembershipCalls.class), node, cluster);
        ties.put(coordinator, tie);
        beat(tie);
      }
    }
  }

  private synchronized void refresh() {
    ties.values().removeIf(tie -> tie.attendance.isDone());
    List.copyOf(ties.values()).forEach(this::beat);
    if (ties.isEmpty()) {
      seeds.stream().filter(seedsBeingAsked::add).forEach(this::ask);
    }
  }

  private void ask(NodeId seed) {
    var _ =
        rpc.client(seed, MembershipCalls.class)
            .coordinators()
            .thenAccept(this::meet)
            .whenComplete((_, _) -> seedsBeingAsked.remove(seed));
  }

  private void beat(Tie tie) {
    Node told = node;
    if (tie.beating.compareAndSet(false, true)) {
      var _ =
          tie.calls
              .beat(told)
              .thenAccept(
                  reply -> {
                    tie.released = told.state() == Node.State.DRAINING && !reply.inUse();
                    meet(reply.coordinators());
                    accepted.complete(null);
                  })
              .whenComplete((_, _) -> tie.beating.set(false));
    }
  }

  /** Stops taking new work, and waits until no coordinator uses the node or it is closed. */
  public void drain(Duration limit) {
    Stopwatch waited = Stopwatch.createStarted();
    update(Node::draining);
    while (!isReleased() && waited.elapsed().compareTo(limit) < 0) {
      Uninterruptibles.sleepUninterruptibly(DRAIN_CHECK);
      beats.hasten();
    }
  }

  private synchronized boolean isReleased() {
    return ties.values().stream().allMatch(tie -> tie.released || tie.attendance.isDone());
  }

  @Override
  public void close() {
    beats.close();
    List<Tie> ending;
    synchronized (this) {
      closed = true;
      ending = List.copyOf(ties.values());
    }
    ending.forEach(tie -> tie.attendance.cancel(false));
  }
}
