package dev.gannet.core.control;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What an executor asks of the coordinator of its task. No call blocks. */
public interface CoordinatorCalls {
  /**
   * At most so many splits of a scan that no executor has had yet: the caller's own first, then
   * stolen ones.
   */
  CompletableFuture<Splits> nextSplits(Attempt attempt, int scan, NodeId executor, int most);

  /**
   * Reports that a task's whole output for a stage is durable. It gives false if the attempt is
   * over, and the caller then deletes the output.
   *
   * @param profiles the task's work so far, by plan node id
   */
  CompletableFuture<Boolean> saved(
      Attempt attempt,
      int stage,
      NodeId executor,
      TaskOutput output,
      Map<Integer, OperatorProfile> profiles);
}
