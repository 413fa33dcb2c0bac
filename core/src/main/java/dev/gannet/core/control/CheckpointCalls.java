package dev.gannet.core.control;

/** What a coordinator asks of its local executor, which has the object store. */
public interface CheckpointCalls {
  /** Deletes the checkpoints of a query that has ended. The collector takes any that are missed. */
  void discard(String prefix);
}
