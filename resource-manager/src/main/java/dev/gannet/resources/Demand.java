package dev.gannet.resources;

import dev.gannet.core.storage.Split;
import java.util.List;

/**
 * What a query needs.
 *
 * @param reads what is left after pruning
 * @param work the estimated rows that pass between its operators
 * @param isLoad whether it is a COPY, whose size nobody knows yet
 * @param requestedExecutors the user's choice, or {@link #AUTOMATIC}
 */
public record Demand(List<Read> reads, double work, boolean isLoad, int requestedExecutors) {
  public static final int AUTOMATIC = 0;

  /** A split, and how many of its stored bytes the query is expected to read. */
  public record Read(Split split, long bytes) {}

  public long bytes() {
    return reads.stream().mapToLong(Read::bytes).sum();
  }
}
