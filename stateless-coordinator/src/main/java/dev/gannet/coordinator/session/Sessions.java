package dev.gannet.coordinator.session;

import com.google.common.base.Stopwatch;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.pgwire.login.Login;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sessions of one coordinator. */
public final class Sessions {
  /** Each has a thread. */
  public static final int MAX_SESSIONS = 1000;

  /** A process id is its coordinator's seat, followed by a count below this. */
  private static final int IDS_PER_SEAT = 1_000_000;

  /** A client that has been idle for less is probably between two statements. */
  private static final Duration REST = Duration.ofSeconds(2);

  private static final Duration DRAIN_CHECK = Duration.ofMillis(100);

  /** A session, and what a client must know to cancel its statements. */
  public record Admitted(Session session, int secret) {}

  private final Supplier<Transaction> opener;
  private final Clock clock;
  private final RandomGenerator secrets;
  private final Map<Integer, Admitted> byProcessId = new HashMap<>();
  private final int seat;
  private int lastCount;
  private boolean stopping;

  /** Opens transactions with {@code opener}. The secrets must be unpredictable. */
  public Sessions(Supplier<Transaction> opener, Clock clock, RandomGenerator secrets, int seat) {
    this.seat = seat;
    this.opener = opener;
    this.clock = clock;
    this.secrets = secrets;
  }

  /** Starts a session, which must later be passed to {@link #close}. It does not block. */
  public synchronized Admitted open(
      Login.Client client,
      Role role,
      SocketAddress address,
      Interrupts interrupts,
      Notices notices) {
    if (stopping) {
      throw SqlError.of(SqlState.CANNOT_CONNECT_NOW, "the database system is shutting down");
    } else if (byProcessId.size() >= MAX_SESSIONS) {
      throw SqlError.of(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
    }
    Settings settings = new Settings(client.role(), client.parameters());
    int processId;
    do {
      lastCount = lastCount % (IDS_PER_SEAT - 1) + 1;
      processId = seat * IDS_PER_SEAT + lastCount;
    } while (byProcessId.containsKey(processId));
    Session.Identity identity =
        new Session.Identity(processId, role.name(), role.oid(), client.database());
    Activity activity =
        new Activity(
            clock.instant(),
            address instanceof InetSocketAddress remote ? Optional.of(remote) : Optional.empty());
    Admitted admitted =
        new Admitted(
            new Session(identity, settings, interrupts, activity, notices, opener, clock),
            secrets.nextInt());
    byProcessId.put(processId, admitted);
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
      cancel(processId);
    }
  }

  public synchronized void cancel(int processId) {
    Optional.ofNullable(byProcessId.get(processId))
        .ifPresent(admitted -> admitted.session().interrupts().cancel(Interrupts.userRequest()));
  }

  public synchronized boolean has(int processId) {
    return byProcessId.containsKey(processId);
  }

  public synchronized List<Session> all() {
    return matching(_ -> true).toList();
  }

  /** Refuses new sessions, and ends each of the others once it rests outside a transaction. */
  public void drain(Duration limit) {
    Stopwatch waited = Stopwatch.createStarted();
    synchronized (this) {
      stopping = true;
    }
    while (awaitEnd(DRAIN_CHECK) > 0 && waited.elapsed().compareTo(limit) < 0) {
      Set<Session.Identity> resting =
          all().stream().filter(this::isResting).map(Session::identity).collect(Collectors.toSet());
      terminate(resting::contains);
    }
  }

  private boolean isResting(Session session) {
    Activity.Moment moment = session.activity().moment();
    return moment.state() == Activity.State.IDLE
        && moment.since().plus(REST).isBefore(clock.instant());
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

  /** Waits for all sessions to end, and says how many have not. */
  public synchronized long awaitEnd(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (!byProcessId.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return byProcessId.size();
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
