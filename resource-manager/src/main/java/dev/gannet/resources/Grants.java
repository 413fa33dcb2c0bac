package dev.gannet.resources;

/** How one session's statements get executors. Only {@link #release} is for other threads too. */
public interface Grants {
  /** What a query would get now. It waits for no queue, and holds nothing. */
  Grant preview(Demand demand);

  /**
   * Blocks until the query's queue admits it and its warehouse has executors, or the session is
   * interrupted. The grant must be released.
   */
  Grant acquire(Demand demand);

  /**
   * Takes the place of a grant that has lost executors, without queueing again. Survivors keep
   * their order; each of the lost is replaced where it stood by a spare, or left out if there is
   * none, until a later renewal finds one. It blocks until there is at least one executor. If it
   * throws, the old grant is still held.
   */
  Grant renew(Grant grant);

  /** Gives a grant back. It does not block, and does nothing the second time. */
  void release(Grant grant);
}
