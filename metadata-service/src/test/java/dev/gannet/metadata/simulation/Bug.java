package dev.gannet.metadata.simulation;

/** A mistake that the product could have, imitated by tampering with its calls to the stores. */
enum Bug {
  NONE,
  /** A commit whose reply was lost is taken to have failed. */
  UNKNOWN_TAKEN_FOR_FAILURE,
  /** Heartbeats forget the snapshots of open transactions. */
  SNAPSHOTS_NOT_PINNED,
  /** Heartbeats forget that open transactions have written files. */
  WRITERS_NOT_PINNED,
  /** A process carries on after others have ended its epoch. */
  NO_FENCING,
  /** A file counts as written before it is synced. */
  NO_SYNC,
  /** The collector cuts a log without leaving a mark for cached states. */
  CUT_NOT_MARKED,
  /** The collector acts on a bound before all snapshots hold it. */
  BOUNDS_APPLY_AT_ONCE,
  /** Commits do not conflict with the deletes of others. */
  DELETES_NOT_VALIDATED
}
