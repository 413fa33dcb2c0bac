package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.session.Session;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** The running queries of one coordinator, and its last ones. They are lost when it stops. */
public final class QueryLog {
  public static final int PAST_QUERIES = 1000;

  /** An id is its coordinator's epoch followed by a count, and stays exact as a JSON number. */
  private static final long IDS_PER_EPOCH = 10_000_000_000L;

  /** The queries that have ended in one way. */
  public record Total(long count, Duration duration) {}

  private final NavigableMap<Long, LoggedQuery> byId = new TreeMap<>();
  private final Deque<Long> past = new ArrayDeque<>();
  private final Map<QueryReport.State, Total> totals = new EnumMap<>(QueryReport.State.class);
  private final AtomicLong ids;

  public QueryLog(long epoch) {
    ids = new AtomicLong(epoch * IDS_PER_EPOCH);
  }

  /** Enters the query that a session is about to start. The caller must finish it or fail it. */
  public LoggedQuery begin(Session session) {
    LoggedQuery query = new LoggedQuery(this, ids.incrementAndGet(), session);
    synchronized (this) {
      byId.put(query.id(), query);
    }
    return query;
  }

  synchronized void retire(LoggedQuery query, QueryReport.State outcome, Duration duration) {
    Total before = total(outcome);
    totals.put(outcome, new Total(before.count() + 1, before.duration().plus(duration)));
    past.addLast(query.id());
    if (past.size() > PAST_QUERIES) {
      byId.remove(past.removeFirst());
    }
  }

  public synchronized Total total(QueryReport.State outcome) {
    return totals.getOrDefault(outcome, new Total(0, Duration.ZERO));
  }

  /** Of those that it still lists. */
  public long count(QueryReport.State state) {
    return all().stream().filter(query -> query.state() == state).count();
  }

  synchronized List<LoggedQuery> all() {
    return List.copyOf(byId.values());
  }

  synchronized Optional<LoggedQuery> find(long id) {
    return Optional.ofNullable(byId.get(id));
  }
}
