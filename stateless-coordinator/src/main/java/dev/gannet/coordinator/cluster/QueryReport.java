package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.session.Session;
import dev.gannet.metadata.cluster.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A running or past query of some coordinator.
 *
 * @param executors the names of those that it was granted
 * @param reason why so many
 * @param queued how long it waited for them
 * @param duration until its end or until now, with the wait
 * @param profile the lines of EXPLAIN ANALYZE, or of EXPLAIN unless it has finished; only on
 *     request
 */
public record QueryReport(
    long id,
    String coordinator,
    Session.Identity session,
    String warehouse,
    Optional<String> queue,
    String sql,
    QueryReport.State state,
    List<String> executors,
    String reason,
    Instant started,
    Duration queued,
    Duration duration,
    Optional<QueryReport.Failure> failure,
    List<String> profile) {
  /** How far it has come. */
  public enum State {
    QUEUED,
    RUNNING,
    FINISHED,
    FAILED,
    CANCELED
  }

  /** What ended it. */
  public record Failure(String sqlState, String message) {}

  /** Users' statements are for themselves and for superusers to see. */
  public boolean isVisibleTo(Role role) {
    return role.isSuperuser() || role.oid() == session.roleOid();
  }
}
