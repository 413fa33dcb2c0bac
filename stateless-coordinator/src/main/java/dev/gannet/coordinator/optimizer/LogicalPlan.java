package dev.gannet.coordinator.optimizer;

import dev.gannet.coordinator.optimizer.distribution.Distributor;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Map;

/**
 * An optimized query that is not yet cut into fragments. It is immutable, and may be cached for as
 * long as its tables keep their definitions.
 *
 * @param root the operators as one executor would run them
 * @param rows the estimated rows of every node, by id
 * @param labels by node id: the alias of a scan, or the name of a shared input
 * @param work the estimated rows that its operators take in, all together
 */
public record LogicalPlan(
    PlanNode root,
    List<TableScan> scans,
    Map<Integer, Double> rows,
    Map<Integer, String> labels,
    double work) {
  /** The most work that a plan without tables may ask of the coordinator's local executor. */
  private static final double MAX_LOCAL_WORK = 1_000_000;

  public LogicalPlan {
    scans = List.copyOf(scans);
    rows = Map.copyOf(rows);
    labels = Map.copyOf(labels);
  }

  public List<SqlType> types() {
    return root.types();
  }

  /** Whether it needs a grant. If not, all of it runs on the coordinator's local executor. */
  public boolean needsExecutors() {
    // A negative OID stands for rows that the statement itself has made.
    if (scans.stream().allMatch(scan -> scan.tableOid() < 0)) {
      return work > MAX_LOCAL_WORK;
    }
    // The catalog must answer while a warehouse is suspended, however large the estimates.
    return !scans.stream().allMatch(scan -> SystemTable.isSystem(scan.tableOid()));
  }

  /**
   * Places motions and cuts fragments. It is cheap enough for every execution.
   *
   * @param executorCount the executors granted; 0 runs everything on the local executor
   */
  public DistributedPlan distribute(int executorCount, Destination destination) {
    return Distributor.distribute(this, needsExecutors() ? executorCount : 0, destination);
  }
}
