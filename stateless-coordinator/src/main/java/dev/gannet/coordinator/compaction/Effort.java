package dev.gannet.coordinator.compaction;

/** How much rewriting a table is worth. */
public enum Effort {
  /** It is being written to: only what reads would suffer from. */
  BUSY,
  /** Writes have paused: what leaves a handful of small files, without rewriting a row often. */
  QUIET,
  /** VACUUM: all that leaves full files in the object store, with no deleted rows. */
  THOROUGH,
  /** VACUUM FULL: every file, which also frees the space of dropped columns. */
  FULL
}
