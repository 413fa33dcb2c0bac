package dev.gannet.executor.join;

import dev.gannet.core.plan.JoinKind;

/** What each kind of join does with the rows that find no match. */
public final class JoinRules {
  private JoinRules() {}

  /** Whether an unmatched probe row is given with NULLs for the build side. */
  static boolean padsProbeRows(JoinKind kind) {
    return kind == JoinKind.PROBE_OUTER || kind == JoinKind.FULL_OUTER || kind == JoinKind.SINGLE;
  }

  /** Whether build rows are given after probing, by whether they matched. */
  public static boolean givesBuildRows(JoinKind kind) {
    return switch (kind) {
      case BUILD_OUTER, FULL_OUTER, BUILD_SEMI, BUILD_ANTI -> true;
      case INNER, PROBE_OUTER, PROBE_SEMI, PROBE_ANTI, SINGLE, MARK, NULL_AWARE_MARK -> false;
    };
  }

  /** Whether an unmatched probe row has no effect, so that it need not be read at all. */
  public static boolean ignoresUnmatchedProbeRows(JoinKind kind) {
    return switch (kind) {
      case INNER, BUILD_OUTER, PROBE_SEMI, BUILD_SEMI, BUILD_ANTI -> true;
      case PROBE_OUTER, FULL_OUTER, PROBE_ANTI, SINGLE, MARK, NULL_AWARE_MARK -> false;
    };
  }
}
