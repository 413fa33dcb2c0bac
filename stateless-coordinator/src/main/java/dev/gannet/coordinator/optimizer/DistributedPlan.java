package dev.gannet.coordinator.optimizer;

import dev.gannet.core.plan.Fragment;
import java.util.List;
import java.util.Map;

/**
 * A query cut into fragments for a number of executors.
 *
 * @param slices each before the one that consumes it; the last goes to the client
 * @param rows the estimated rows of every node on all executors together, by id
 * @param labels by node id: the alias of a scan, or the name of a shared input
 */
public record DistributedPlan(
    int executorCount, List<Slice> slices, Map<Integer, Double> rows, Map<Integer, String> labels) {
  /** The consumer of the last slice. Its senders all gather to the coordinator. */
  public static final int CLIENT = -1;

  /** Where a fragment runs. */
  public enum Site {
    ALL_EXECUTORS,
    /** One granted executor, the same for every such fragment of the query. */
    ONE_EXECUTOR,
    /** The coordinator's own small executor. */
    LOCAL_EXECUTOR,
    /** The coordinator sends the rows itself: the fragment is a {@code CopyInput}. */
    COORDINATOR
  }

  /**
   * A fragment and its place. Its motion goes to the site of its consumer.
   *
   * @param consumer the id of a fragment that receives its rows, or {@link #CLIENT}
   */
  public record Slice(Fragment fragment, Site site, int consumer) {}

  /** The slice that gives the result, or that writes it. */
  public Slice root() {
    return slices.getLast();
  }

  /** The slice of a fragment, whose id is its position. */
  public Slice slice(int fragmentId) {
    return slices.get(fragmentId);
  }
}
