package dev.gannet.bus.host;

import dev.gannet.bus.wire.BusAddress;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Route;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One attempt's streams between this process and others. */
final class Traffic {
  /** The table's lock guards this. */
  int holds;

  private final int creditBytes;
  private final Uplink uplink;
  private final Map<Route, RemoteInbox> inboxes = new ConcurrentHashMap<>();
  private final Map<Route, RemoteOutbox> outboxes = new ConcurrentHashMap<>();
  private final CompletableFuture<SqlError> loss = new CompletableFuture<>();

  Traffic(int creditBytes, Uplink uplink) {
    this.creditBytes = creditBytes;
    this.uplink = uplink;
  }

  static SqlError lost(String why) {
    return SqlError.of(SqlState.CONNECTION_EXCEPTION, "a stream between nodes broke: %s", why);
  }

  RemoteInbox inbox(Route route) {
    return inboxes.computeIfAbsent(route, _ -> new RemoteInbox(route, creditBytes, uplink));
  }

  RemoteOutbox outbox(Route route) {
    return outboxes.computeIfAbsent(
        route, _ -> new RemoteOutbox(route, creditBytes, uplink, this::fail));
  }

  /** Takes a packet from a producer. */
  void receive(Packet packet) {
    if (!inbox(packet.route()).receive(packet)) {
      fail(lost("packets from " + packet.route().source() + " are missing"));
    }
  }

  /** Takes a packet from a consumer, which may be closing a stream that is not open here yet. */
  void answer(Packet packet) {
    RemoteOutbox outbox = outbox(packet.route().reversed());
    if (packet.kind() == Packet.Kind.CREDIT) {
      outbox.addCredit(packet.position());
    } else {
      outbox.close();
    }
  }

  void onLoss(Consumer<SqlError> listener) {
    var _ = loss.thenAccept(listener);
  }

  /** Fails the attempt if it still has anything to exchange with one of these nodes. */
  void lose(Predicate<BusAddress> nodes, String why) {
    if (inboxes.entrySet().stream()
            .anyMatch(in -> nodes.test(in.getKey().source()) && !in.getValue().isClosed())
        || outboxes.values().stream()
            .anyMatch(out -> nodes.test(out.route.destination()) && !out.abandoned().isDone())) {
      fail(lost(why));
    }
  }

  void fail(SqlError reason) {
    loss.complete(reason);
  }

  CompletableFuture<Void> delivered() {
    CompletableFuture<Void> delivered = new CompletableFuture<>();
    onLoss(delivered::completeExceptionally);
    var _ =
        CompletableFuture.allOf(
                outboxes.values().stream()
                    .map(RemoteOutbox::abandoned)
                    .toArray(CompletableFuture<?>[]::new))
            .thenRun(() -> delivered.complete(null));
    return delivered;
  }

  void release() {
    inboxes.values().forEach(RemoteInbox::release);
    outboxes.values().forEach(RemoteOutbox::close);
  }

  int streamCount() {
    return inboxes.size() + outboxes.size();
  }
}
