package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The tasks of one attempt, which fail together. Any thread may call it. */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks only pass outcomes on.
final class TaskGroup {
  private final Rpc rpc;
  private final Attempt attempt;
  private final Map<NodeId, CompletableFuture<TaskReport>> tasks = new LinkedHashMap<>();
  private final CompletableFuture<SqlError> failure = new CompletableFuture<>();
  private final CompletableFuture<Void> ended;

  /** Starts a task on every executor that sends in one of its stages. */
  TaskGroup(Rpc rpc, Task task) {
    this.rpc = rpc;
    attempt = task.attempt();
    for (Stage stage : task.stages()) {
      for (NodeId node : stage.senders()) {
        if (!node.equals(task.coordinator())) {
          tasks.computeIfAbsent(node, _ -> run(node, task));
        }
      }
    }
    // Only now that all have started can a cancellation reach every one.
    ended =
        CompletableFuture.allOf(
            tasks.values().stream().map(this::watch).toArray(CompletableFuture<?>[]::new));
  }

  private CompletableFuture<TaskReport> run(NodeId node, Task task) {
    try {
      return rpc.executor(node).run(task);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Boolean> watch(CompletableFuture<TaskReport> task) {
    return task.handle((_, thrown) -> thrown != null && fail(SqlError.from(thrown)));
  }

  /**
   * Stops all tasks. Only the first reason counts, and it is recorded before any task is cancelled,
   * so the errors that cancelling causes never hide it.
   *
   * @return whether this was the first
   */
  boolean fail(SqlError reason) {
    if (!failure.complete(reason)) {
      return false;
    }
    tasks.forEach(
        (node, task) -> {
          if (!task.isDone()) {
            cancel(node);
          }
        });
    return true;
  }

  private void cancel(NodeId node) {
    try {
      rpc.executor(node).cancel(attempt);
    } catch (SqlError ignored) {
      // The executor is gone, and its task with it.
    }
  }

  void onFailure(Consumer<SqlError> listener) {
    failure.thenAccept(listener);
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

  /** Completes normally once every task has stopped, however it did. */
  CompletableFuture<Void> ended() {
    return ended;
  }

  /** Blocks until every task has succeeded. */
  List<TaskReport> reports() {
    awaitAny(Stream.of(ended));
    return tasks.values().stream().map(CompletableFuture::join).toList();
  }
}
