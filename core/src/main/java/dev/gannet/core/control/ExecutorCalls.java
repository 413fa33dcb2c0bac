package dev.gannet.core.control;

import java.util.concurrent.CompletableFuture;

/** What a coordinator asks of an executor. No call blocks. */
public interface ExecutorCalls {
  /**
   * Runs a task. The future completes once the task has stopped and freed all it held. A task that
   * fails leaves its streams unfinished, so no receiver mistakes part of a result for the whole.
   * Cancelling the future stops the task.
   */
  CompletableFuture<TaskReport> run(Task task);

  /** Makes a running task fail soon. */
  void cancel(Attempt attempt);

  CompletableFuture<CacheReport> cacheReport();
}
