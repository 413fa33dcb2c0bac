package dev.gannet.resources.admission;

import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.cluster.ResourceQueue;

/**
 * What a resource queue allows. A segment is one executor's part in one statement.
 *
 * @param queue its OID
 * @param share of the warehouse, from 0 to 1
 * @param ceiling the share with overcommit. From 1 on, only the executors' own memory limits it
 */
public record QueueLimits(
    int queue,
    String name,
    int activeStatements,
    double share,
    double ceiling,
    long segmentBytes,
    ResourceQueue.Bound upper,
    ResourceQueue.Bound lower) {
  public static QueueLimits of(ResourceQueue queue, Catalog catalog) {
    double share = queue.share(catalog);
    return new QueueLimits(
        queue.oid(),
        queue.name(),
        queue.activeStatements(),
        share,
        share * queue.overcommit(),
        (long) queue.segmentMegabytes() << 20,
        queue.upper(),
        queue.lower());
  }

  /** The segments that fit in a fraction of a warehouse. There is always room for one. */
  public int segments(double fraction, Capacity capacity) {
    return Math.clamp(
        (long) (Math.min(fraction, 1) * capacity.memoryBytes() / segmentBytes),
        1,
        Integer.MAX_VALUE);
  }

  /**
   * The executors for a statement, or 0 if it must wait.
   *
   * @param running the queue's statements that hold {@code segmentsInUse}
   */
  public int allow(int wanted, Capacity capacity, int running, int segmentsInUse) {
    int available = capacity.executors();
    if (available == 0 || running >= activeStatements) {
      return 0;
    }
    int most = Math.clamp(upper.in(available).orElse(available), 1, available);
    int least = Math.clamp(lower.in(available).orElse(1), 1, most);
    int count = Math.clamp(wanted, least, most);
    if (ceiling >= 1) {
      return count;
    }
    int free = segments(ceiling, capacity) - segmentsInUse;
    if (free < least && running > 0) {
      return 0;
    }
    // One wide statement must not keep out all the others that the queue would admit.
    int spendable = running + 1 < activeStatements ? Math.ceilDiv(free, 2) : free;
    return Math.max(least, Math.min(count, spendable));
  }
}
