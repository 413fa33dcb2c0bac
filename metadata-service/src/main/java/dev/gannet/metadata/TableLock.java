package dev.gannet.metadata;

import java.time.Instant;
import java.util.List;

/**
 * A lock that a transaction of any coordinator holds or waits for.
 *
 * @param epoch the coordinator's, within which {@code transaction} is unique
 * @param blockers the process ids of those that it waits for; none once it is granted
 */
public record TableLock(
    int relation,
    LockMode mode,
    long epoch,
    long transaction,
    int processId,
    Instant requested,
    List<Integer> blockers) {
  public boolean granted() {
    return blockers.isEmpty();
  }
}
