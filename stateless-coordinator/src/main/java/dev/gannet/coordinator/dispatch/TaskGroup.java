package dev.gannet.coordinator.dispatch;

import dev.gannet.bus.ForwardBus;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.Splits;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.resources.Liveness;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** The tasks of one attempt, which fail together. Any thread may call it. */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks only pass outcomes on.
final class TaskGroup {
  /** A stage's durable output from one task, and that task's work by then. */
  record Saved(TaskOutput output, Map<Integer, OperatorProfile> profiles) {}

  private record Origin(int stage, NodeId executor) {}

  private final Launcher launcher;
  private final QueryRequest request;
  private final Attempt attempt;
  private final List<Stage> stages;
  private final Map<Integer, SplitQueues> splits;
  private final Checkpoints checkpoints;
  private final Map<NodeId, CompletableFuture<TaskReport>> tasks = new LinkedHashMap<>();
  private final Map<Origin, Saved> saved = new ConcurrentHashMap<>();
  private final CompletableFuture<SqlError> failure = new CompletableFuture<>();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();

  TaskGroup(
      Launcher launcher,
      QueryRequest request,
      Attempt attempt,
      List<Stage> stages,
      Map<Integer, SplitQueues> splits,
      Checkpoints checkpoints) {
    this.launcher = launcher;
    this.request = request;
    this.attempt = attempt;
    this.stages = stages;
    this.splits = splits;
    this.checkpoints = checkpoints;
  }

  /** Starts a task on every executor that sends in one of the stages. */
  void start() {
    ForwardBus.Hold streams = launcher.bus.hold(attempt, this::fail);
    // A task of this process may open streams until it has ended.
    closed.runAfterBoth(ended, streams::close);
    for (Stage stage : stages) {
      for (NodeId node : stage.senders()) {
        if (!node.equals(launcher.self)) {
          tasks.computeIfAbsent(node, this::run);
        }
      }
    }
    // Only now that all have started can a cancellation reach every one.
    failure.thenRun(() -> tasks.forEach(this::cancel));
    CompletableFuture.allOf(
            tasks.entrySet().stream()
                .map(task -> watch(task.getKey(), task.getValue()))
                .toArray(CompletableFuture<?>[]::new))
        .thenRun(() -> ended.complete(null));
    Liveness.Subscription deaths = launcher.liveness.onDeath(this::lose);
    ended.thenRun(deaths::close);
  }

  private CompletableFuture<TaskReport> run(NodeId node) {
    Map<Integer, Integer> counts = new HashMap<>();
    Map<Integer, Splits> first = new HashMap<>();
    splits.forEach(
        (scan, queues) -> {
          counts.put(scan, queues.count());
          first.put(scan, queues.first(node));
        });
    Task task =
        new Task(
            attempt,
            launcher.self,
            stages,
            request.parameters(),
            counts,
            first,
            request.batchRows(),
            checkpoints);
    try {
      return launcher.rpc.executor(node).run(task);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Boolean> watch(NodeId node, CompletableFuture<TaskReport> task) {
    return task.handle(
        (_, thrown) -> {
          if (thrown == null || task.isCancelled()) {
            return false;
          }
          SqlError error = SqlError.from(thrown);
          boolean first = fail(error);
          if (error.state() == SqlState.CONNECTION_FAILURE
              && !node.equals(launcher.localExecutor)) {
            launcher.liveness.suspect(node);
          }
          return first;
        });
  }

  /** Gives up a task whose executor is dead or silent, without waiting for its answer. */
  private void lose(NodeId node) {
    CompletableFuture<TaskReport> task = tasks.get(node);
    if (task != null && !task.isDone()) {
      fail(SqlError.of(SqlState.CONNECTION_FAILURE, "node \"%s\" is dead or cut off", node));
      task.cancel(false);
    }
  }

  /**
   * Stops all tasks. Only the first reason counts, and it is recorded before any task is cancelled,
   * so the errors that cancelling causes never hide it.
   *
   * @return whether this was the first
   */
  boolean fail(SqlError reason) {
    return failure.complete(reason);
  }

  private void cancel(NodeId node, CompletableFuture<TaskReport> task) {
    if (!task.isDone()) {
      launcher.rpc.executor(node).cancel(attempt);
    }
  }

  Attempt attempt() {
    return attempt;
  }

  List<Stage> stages() {
    return stages;
  }

  SplitQueues splits(int scan) {
    return Objects.requireNonNull(splits.get(scan));
  }

  void save(int stage, NodeId executor, Saved output) {
    saved.put(new Origin(stage, executor), output);
  }

  Optional<Saved> saved(int stage, NodeId executor) {
    return Optional.ofNullable(saved.get(new Origin(stage, executor)));
  }

  /** The report of one task, if it has succeeded. */
  Optional<TaskReport> report(NodeId executor) {
    return Optional.ofNullable(tasks.get(executor))
        .filter(task -> task.state() == Future.State.SUCCESS)
        .map(CompletableFuture::resultNow);
  }

  CompletableFuture<SqlError> failure() {
    return failure;
  }

  void throwIfFailed() {
    if (failure.isDone()) {
      throw failure.join();
    }
  }

  /** Blocks until one of the events happens, and throws as soon as the group has failed. */
  void awaitAny(Stream<CompletableFuture<Void>> events) {
    CompletableFuture.anyOf(
            Stream.concat(events, Stream.of(failure)).toArray(CompletableFuture<?>[]::new))
        .handle((_, thrown) -> thrown != null && fail(SqlError.from(thrown)))
        .join();
    throwIfFailed();
  }

  /** Completes normally once every task has stopped or been given up. */
  CompletableFuture<Void> ended() {
    return ended;
  }

  /** Blocks until every task has succeeded. */
  List<TaskReport> reports() {
    awaitAny(Stream.of(ended));
    return tasks.values().stream().map(CompletableFuture::join).toList();
  }

  /** Frees the streams once the tasks have ended. The group must have ended or failed. */
  void close() {
    launcher.forget(attempt);
    closed.complete(null);
  }
}
