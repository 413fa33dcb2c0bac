package dev.gannet.resources.admission;

import dev.gannet.core.control.NodeId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What coordinators ask of the one that holds the manager's role. Any other answers with nothing,
 * which means "ask again".
 */
public interface AdmissionCalls {
  /** Completes, with a number of executors, when the claim's turn comes. It may be repeated. */
  CompletableFuture<Optional<Integer>> admit(Claim claim);

  /** Ends a claim, whether it is running or waiting. */
  void release(NodeId coordinator, long number);

  void report(ClaimReport report);

  CompletableFuture<Optional<List<QueueLoad>>> loads();
}
