package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.resources.Grant;
import java.util.Map;

/**
 * Where a query runs and what it reads.
 *
 * @param grant has no executors if the coordinator's local one does everything
 * @param scans by the id of the scan node
 */
public record PlacedQuery(DistributedPlan plan, Grant grant, Map<Integer, PrunedScan> scans) {
  /** A plan for one executor has no motions, so with checkpoints it is cut as if for two. */
  static PlacedQuery of(
      QueryRequest request, Grant grant, Map<Integer, PrunedScan> scans, boolean checkpointed) {
    int executors = Math.max(grant.executors().size(), checkpointed ? 2 : 0);
    return new PlacedQuery(
        request.plan().distribute(executors, request.destination()), grant, scans);
  }

  PlacedQuery redistributed(QueryRequest request, boolean checkpointed) {
    return of(request, grant, scans, checkpointed);
  }
}
