package dev.gannet.coordinator.dispatch;

import dev.gannet.bus.ForwardBus;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Splits;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.resources.Liveness;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Starts the attempts of one coordinator, and answers their tasks' calls. */
final class Launcher implements CoordinatorCalls {
  final Rpc rpc;
  final ForwardBus bus;
  final Liveness liveness;
  final NodeId self;
  final NodeId localExecutor;

  private final Map<Attempt, TaskGroup> running = new ConcurrentHashMap<>();

  Launcher(Rpc rpc, ForwardBus bus, Liveness liveness, NodeId self, NodeId localExecutor) {
    this.rpc = rpc;
    this.bus = bus;
    this.liveness = liveness;
    this.self = self;
    this.localExecutor = localExecutor;
  }

  /** Starts a group's tasks. Their calls are answered until it is closed. */
  void launch(Attempt attempt, TaskGroup group) {
    running.put(attempt, group);
    group.start();
  }

  void forget(Attempt attempt) {
    running.remove(attempt);
  }

  @Override
  public CompletableFuture<Splits> nextSplits(
      Attempt attempt, int scan, NodeId executor, int most) {
    TaskGroup group = running.get(attempt);
    // "No more splits" would pass part of a table off as the whole.
    return group == null
        ? CompletableFuture.failedFuture(
            SqlError.of(SqlState.QUERY_CANCELED, "the query of this task has ended"))
        : group.splits(scan).next(executor, most);
  }

  @Override
  public CompletableFuture<Boolean> saved(
      Attempt attempt,
      int stage,
      NodeId executor,
      TaskOutput output,
      Map<Integer, OperatorProfile> profiles) {
    TaskGroup group = running.get(attempt);
    if (group != null) {
      group.save(stage, executor, new TaskGroup.Saved(output, profiles));
    }
    return CompletableFuture.completedFuture(group != null);
  }
}
