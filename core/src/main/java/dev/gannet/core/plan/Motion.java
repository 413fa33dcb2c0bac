package dev.gannet.core.plan;

import java.util.List;

/** How a fragment's rows reach the nodes that read them. */
public sealed interface Motion {
  /** To the one receiver. */
  record Gather() implements Motion {}

  /** To every receiver. */
  record Broadcast() implements Motion {}

  /**
   * Rows that are equal in these columns go to one receiver, whatever the forms of their vectors or
   * the widths of their integers. Without columns, batches are dealt out in turn.
   */
  record Redistribute(List<Integer> columns) implements Motion {}
}
