package dev.gannet.core.control;

import java.util.Optional;

/**
 * How an executor's cache has done since it started.
 *
 * @param disk absent if it has no disk tier; the executors of one process share theirs
 */
public record CacheReport(Tier memory, Optional<Tier> disk) {
  /** Joining a load that is under way counts as a hit, so misses are loads from the next tier. */
  public record Tier(long hits, long misses, long bytes, long limitBytes) {}
}
