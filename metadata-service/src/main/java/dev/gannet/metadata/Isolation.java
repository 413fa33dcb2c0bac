package dev.gannet.metadata;

/** What a transaction checks about the commits that its snapshot does not hold. */
public enum Isolation {
  /** It refreshes its snapshot after it locks, so a changed row is met only if a lease was lost. */
  READ_COMMITTED,
  /** Deleting a row that another transaction has changed fails at once. */
  REPEATABLE_READ,
  /** Also, it cannot commit changes if the rows of a table that it read have changed. */
  SERIALIZABLE
}
