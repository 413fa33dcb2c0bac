package dev.gannet.coordinator.cluster;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import dev.gannet.coordinator.dispatch.PlacedQuery;
import dev.gannet.coordinator.dispatch.RunningQuery;
import dev.gannet.coordinator.explain.Explain;
import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.coordinator.session.Activity;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.resources.Grant;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One query in the log. Its session's thread moves it on, and any thread may report or cancel it.
 */
public final class LoggedQuery {
  /** What its profile is written from, if anybody asks. It gives way when memory is short. */
  private record Work(DistributedPlan plan, Optional<Map<Integer, OperatorProfile>> profiles) {}

  private final QueryLog log;
  private final long id;
  private final Session.Identity session;
  private final String warehouse;
  private final String sql;
  private final Instant started = Instant.now();
  private final Stopwatch watch = Stopwatch.createStarted();
  private Consumer<SqlError> canceller;
  private QueryReport.State state = QueryReport.State.QUEUED;
  private Optional<String> queue = Optional.empty();
  private Grant grant = new Grant(List.of(), "");
  private Optional<Duration> queued = Optional.empty();
  private Optional<QueryReport.Failure> failure = Optional.empty();
  private SoftReference<@Nullable Work> work = new SoftReference<>(null);

  LoggedQuery(QueryLog log, long id, Session session) {
    this.log = log;
    this.id = id;
    this.session = session.identity();
    warehouse = session.settings().warehouse();
    sql = session.activity().moment().text();
    canceller = session.interrupts().canceller();
  }

  long id() {
    return id;
  }

  synchronized void enterQueue(String name) {
    queue = Optional.of(name);
  }

  /** Notes that it has its executors. */
  public synchronized void run(RunningQuery query) {
    state = QueryReport.State.RUNNING;
    queued = Optional.of(queue.isPresent() ? watch.elapsed() : Duration.ZERO);
    canceller = query::cancel;
    describe(query.placed(), Optional.empty());
    query.onFailure(this::fail);
  }

  private void describe(PlacedQuery placed, Optional<Map<Integer, OperatorProfile>> profiles) {
    grant = placed.grant();
    work = new SoftReference<>(new Work(placed.plan(), profiles));
  }

  /** Ends it, unless it has failed. */
  public void finish(RunningQuery closed) {
    if (!hasEnded()) {
      Map<Integer, OperatorProfile> profiles = closed.profiles();
      synchronized (this) {
        describe(closed.placed(), Optional.of(profiles));
        end(QueryReport.State.FINISHED);
      }
    }
  }

  public synchronized void fail(SqlError error) {
    if (!hasEnded()) {
      failure =
          Optional.of(
              new QueryReport.Failure(
                  error.state().code(),
                  Ascii.truncate(error.getMessage(), Activity.MAX_TEXT_LENGTH, "...")));
      end(
          error.state() == SqlState.QUERY_CANCELED
              ? QueryReport.State.CANCELED
              : QueryReport.State.FAILED);
    }
  }

  private synchronized boolean hasEnded() {
    return !watch.isRunning();
  }

  private void end(QueryReport.State outcome) {
    if (watch.isRunning()) {
      watch.stop();
      state = outcome;
      canceller = _ -> {};
      log.retire(this, outcome, watch.elapsed());
    }
  }

  synchronized QueryReport.State state() {
    return state;
  }

  void cancel() {
    Consumer<SqlError> present;
    synchronized (this) {
      present = canceller;
    }
    present.accept(Interrupts.userRequest());
  }

  synchronized QueryReport report(String coordinator, boolean withProfile) {
    Work done = withProfile ? work.get() : null;
    return new QueryReport(
        id,
        coordinator,
        session,
        warehouse,
        queue,
        Activity.withoutSecrets(sql),
        state,
        grant.executors().stream().map(NodeId::name).toList(),
        grant.reason(),
        started,
        queued.orElse(watch.elapsed()),
        watch.elapsed(),
        failure,
        done == null ? List.of() : Explain.lines(done.plan(), done.profiles()));
  }
}
