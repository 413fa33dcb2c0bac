package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.storage.Split;
import java.util.List;

/**
 * The executors of one query.
 *
 * @param executors those that own most of its bytes first
 * @param reason why so many, as a phrase for EXPLAIN
 */
public record Grant(List<NodeId> executors, String reason) {
  public Grant {
    executors = List.copyOf(executors);
  }

  /** The granted executor that should read a split: its owner, if that is one of them. */
  public NodeId place(Split split) {
    return Rendezvous.best(split, executors);
  }
}
