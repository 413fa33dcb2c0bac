package dev.gannet.core.plan;

/**
 * Which rows a join gives. Each kind that keeps or filters one side exists for both, so that the
 * smaller side can always be the one that is built.
 */
public enum JoinKind {
  INNER,
  PROBE_OUTER,
  BUILD_OUTER,
  FULL_OUTER,
  /** The probe rows that match. */
  PROBE_SEMI,
  PROBE_ANTI,
  /** The build rows that match. */
  BUILD_SEMI,
  BUILD_ANTI,
  /** Like {@link #PROBE_OUTER}, but a second match is a scalar subquery's cardinality error. */
  SINGLE,
  /** Each probe row once, with a mark: the three-valued OR of the join's test over its matches. */
  MARK,
  /**
   * Each probe row once, with the mark {@code key IN (build keys)}, which may be NULL. It has one
   * key and no residual, and needs the whole build side.
   */
  NULL_AWARE_MARK
}
