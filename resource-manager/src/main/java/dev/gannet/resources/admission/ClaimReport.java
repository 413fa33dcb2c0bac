package dev.gannet.resources.admission;

import dev.gannet.core.control.NodeId;
import java.util.List;

/**
 * All that a coordinator has claimed and not given back. It repairs lost releases, and lets a new
 * manager rebuild what the last one knew.
 *
 * @param through the report says nothing of claims with higher numbers
 * @param waiting the numbers of the claims that have no answer yet
 */
public record ClaimReport(NodeId coordinator, long through, List<Held> held, List<Long> waiting) {
  /** A claim that was admitted. */
  public record Held(Claim claim, int executors) {}
}
