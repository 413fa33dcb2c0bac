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
public record PlacedQuery(DistributedPlan plan, Grant grant, Map<Integer, PrunedScan> scans) {}
