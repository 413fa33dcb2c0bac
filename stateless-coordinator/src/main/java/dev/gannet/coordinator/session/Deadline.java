package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.time.Duration;
import java.util.Optional;

/**
 * When a session must be ended, if it stays as it is, so that a forgotten one does not keep its
 * locks for ever.
 *
 * @param left from now
 */
public record Deadline(Duration left, SqlError reason) {
  /** The nearest for a session that is about to work, or to wait for its client. */
  public static Optional<Deadline> of(Session session, boolean idle) {
    Settings settings = session.settings();
    boolean inTransaction = session.transaction().state() != SessionTransaction.State.NONE;
    Deadline nearest = null;
    Duration whole = settings.duration(SettingCatalog.TRANSACTION_TIMEOUT);
    if (!whole.isZero() && (inTransaction || !idle)) {
      nearest =
          new Deadline(
              whole.minus(session.transaction().age()),
              reason(SqlState.TRANSACTION_TIMEOUT, "transaction"));
    }
    Duration pause =
        idle
            ? settings.duration(
                inTransaction
                    ? SettingCatalog.IDLE_IN_TRANSACTION_TIMEOUT
                    : SettingCatalog.IDLE_TIMEOUT)
            : Duration.ZERO;
    if (!pause.isZero() && (nearest == null || pause.compareTo(nearest.left()) < 0)) {
      nearest =
          new Deadline(
              pause,
              inTransaction
                  ? reason(SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT, "idle-in-transaction")
                  : reason(SqlState.IDLE_SESSION_TIMEOUT, "idle-session"));
    }
    return Optional.ofNullable(nearest);
  }

  private static SqlError reason(SqlState state, String timeout) {
    return SqlError.of(state, "terminating connection due to %s timeout", timeout);
  }
}
