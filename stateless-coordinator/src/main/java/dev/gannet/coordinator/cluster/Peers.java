package dev.gannet.coordinator.cluster;

import com.google.common.base.Stopwatch;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.resources.membership.Membership;
import dev.gannet.resources.membership.NodeRole;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The sessions and queries of all live coordinators. One that does not answer soon is left out, so
 * the calls that block do so only briefly.
 */
public final class Peers {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration END_CHECK = Duration.ofMillis(20);

  private final NodeId self;
  private final Rpc rpc;
  private final Membership membership;
  private final OwnPeer own;

  /** Starts to answer the others. */
  public Peers(NodeId self, Rpc rpc, Membership membership, Sessions sessions, QueryLog log) {
    this.self = self;
    this.rpc = rpc;
    this.membership = membership;
    own = new OwnPeer(self, sessions, log);
    rpc.serve(self, PeerCalls.class, own);
  }

  /** By process id. */
  public List<SessionReport> sessions() {
    return gather(PeerCalls::sessions)
        .sorted(Comparator.comparingInt(session -> session.identity().processId()))
        .toList();
  }

  /** Those that a role may see, newest first. */
  public List<QueryReport> queries(Role viewer) {
    return gather(PeerCalls::queries)
        .filter(query -> query.isVisibleTo(viewer))
        .sorted(
            Comparator.comparing(QueryReport::started)
                .thenComparingLong(QueryReport::id)
                .reversed())
        .toList();
  }

  /** One query with its profile, if a role may see it. */
  public Optional<QueryReport> query(long id, Role viewer) {
    return gather(peer -> peer.query(id)).filter(query -> query.isVisibleTo(viewer)).findFirst();
  }

  public void cancel(QueryReport query) {
    tell(peer -> peer.cancelQuery(query.id())).join();
  }

  /** Completes once the request has reached the session, wherever that is. */
  public CompletableFuture<Void> cancelRequest(int processId, int secret) {
    return own.own().has(processId)
        ? own.cancelRequest(processId, secret)
        : tell(peer -> peer.cancelRequest(processId, secret));
  }

  public void signal(int processId, boolean terminate) {
    tell(peer -> peer.signal(processId, terminate)).join();
  }

  /** Tells sessions to end. */
  public void terminate(Predicate<Session.Identity> chosen) {
    matching(chosen).forEach(identity -> signal(identity.processId(), true));
  }

  /** Waits for sessions to end, and says how many have not. */
  public long awaitEnd(
      Predicate<Session.Identity> chosen, Duration patience, Interrupts interrupts) {
    Stopwatch waited = Stopwatch.createStarted();
    while (true) {
      long count = matching(chosen).count();
      if (count == 0 || waited.elapsed().compareTo(patience) >= 0) {
        return count;
      }
      interrupts.await(
          new CompletableFuture<Void>()
              .completeOnTimeout(null, END_CHECK.toMillis(), TimeUnit.MILLISECONDS));
    }
  }

  /** Refuses a new session, which is counted too, if its role has too many. */
  public void requireRoomFor(Role role) {
    if (role.connectionLimit() != Role.UNLIMITED
        && !role.isSuperuser()
        && matching(identity -> identity.roleOid() == role.oid()).count()
            > role.connectionLimit()) {
      throw SqlError.of(
          SqlState.TOO_MANY_CONNECTIONS, "too many connections for role \"%s\"", role.name());
    }
  }

  private Stream<Session.Identity> matching(Predicate<Session.Identity> chosen) {
    return gather(PeerCalls::sessions).map(SessionReport::identity).filter(chosen);
  }

  private <T> Stream<T> gather(Function<PeerCalls, CompletableFuture<List<T>>> question) {
    return ask(question, List.of()).stream().flatMap(answer -> answer.join().stream());
  }

  private CompletableFuture<Void> tell(Function<PeerCalls, CompletableFuture<Void>> order) {
    return CompletableFuture.allOf(
        ask(peer -> order.apply(peer).thenApply(_ -> true), false)
            .toArray(CompletableFuture<?>[]::new));
  }

  private <T> List<CompletableFuture<T>> ask(
      Function<PeerCalls, CompletableFuture<T>> question, T silence) {
    return Stream.concat(Stream.of(self), membership.alive(NodeRole.COORDINATOR).stream())
        .distinct()
        .map(
            node ->
                question
                    .apply(rpc.client(node, PeerCalls.class))
                    .exceptionally(_ -> silence)
                    .completeOnTimeout(silence, PATIENCE.toMillis(), TimeUnit.MILLISECONDS))
        .toList();
  }
}
