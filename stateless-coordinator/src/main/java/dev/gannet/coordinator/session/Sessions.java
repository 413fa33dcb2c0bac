package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import dev.gannet.pgwire.login.Login;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The sessions of one coordinator. */
public final class Sessions {
  /** Each has a thread. */
  public static final int MAX_SESSIONS = 1000;

  /** A session, and what a client must know to cancel its statements. */
  public record Admitted(Session session, int secret) {}

  private final Supplier<Transaction> opener;
  private final Clock clock;
  private final RandomGenerator secrets;
  private final Map<Integer, Admitted> byProcessId = new HashMap<>();
  private int lastProcessId;
  private boolean stopping;

  /** Opens transactions with {@code opener}. The secrets must be unpredictable. */
  public Sessions(Supplier<Transaction> opener, Clock clock, RandomGenerator secrets) {
    this.opener = opener;
    this.clock = clock;
    this.secrets = secrets;
  }

  /** Starts a session, which must later be passed to {@link #close}. It does not block. */
  public synchronized Admitted open(Login.Client client, Interrupts interrupts, Notices notices) {
    if (stopping) {
      throw SqlError.of(SqlState.CANNOT_CONNECT_NOW, "the database system is shutting down");
    } else if (byProcessId.size() >= MAX_SESSIONS) {
      throw SqlError.of(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
    }
    Settings settings = new Settings(client.role(), client.parameters());
    do {
      lastProcessId = lastProcessId % Integer.MAX_VALUE + 1;
    } while (byProcessId.containsKey(lastProcessId));
    Session.Identity identity =
        new Session.Identity(lastProcessId, client.role(), client.database());
    Admitted admitted =
        new Admitted(
            new Session(identity, settings, interrupts, notices, opener, clock), secrets.nextInt());
    byProcessId.put(lastProcessId, admitted);
    return admitted;
  }

  public synchronized void close(Session session) {
    byProcessId.remove(session.identity().processId());
    notifyAll();
  }

  /** Stops a session's statement. A request with a wrong secret is ignored. */
  public synchronized void cancel(int processId, int secret) {
    Admitted admitted = byProcessId.get(processId);
    if (admitted != null && admitted.secret() == secret) {
      admitted
          .session()
          .interrupts()
          .cancel(SqlError.of(SqlState.QUERY_CANCELED, "canceling statement due to user request"));
    }
  }

  /** Tells sessions to end. */
  public synchronized void terminate(Predicate<Session.Identity> chosen) {
    matching(chosen)
        .forEach(
            session ->
                session
                    .interrupts()
                    .terminate(
                        SqlError.of(
                            SqlState.ADMIN_SHUTDOWN,
                            "terminating connection due to administrator command")));
  }

  /** Waits for sessions to end, and says how many have not. */
  public synchronized long awaitEnd(Predicate<Session.Identity> chosen, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (matching(chosen).findAny().isPresent() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return matching(chosen).count();
  }

  /** Refuses new sessions, and tells all others to end. */
  public synchronized void stop() {
    stopping = true;
    terminate(_ -> true);
  }

  private Stream<Session> matching(Predicate<Session.Identity> chosen) {
    return byProcessId.values().stream()
        .map(Admitted::session)
        .filter(session -> chosen.test(session.identity()));
  }
}
