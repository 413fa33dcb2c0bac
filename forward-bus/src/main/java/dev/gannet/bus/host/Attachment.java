package dev.gannet.bus.host;

import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.SharedMemory;
import dev.gannet.bus.wire.Signal;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection of a process to its forward node, for as long as both live and answer. */
final class Attachment implements Link.Listener {
  private static final int TURN_BYTES = 1 << 20;

  /** Completes once the process is reachable, or fails if the link closes before. */
  final CompletableFuture<Endpoint> registered = new CompletableFuture<>();

  /** Completes when the link has closed and its streams have failed. */
  final CompletableFuture<SqlError> ended = new CompletableFuture<>();

  private final Link link;
  private final Uplink uplink;
  private final TrafficTable traffic;
  private final Set<String> nodes;
  private final ArrayDeque<CompletableFuture<?>> unconfirmed = new ArrayDeque<>();
  private @Nullable SharedMemory memory;

  /** The set of nodes is live: {@link #announce} sends what it then holds. */
  Attachment(Link link, Uplink uplink, TrafficTable traffic, Set<String> nodes) {
    this.link = link;
    this.uplink = uplink;
    this.traffic = traffic;
    this.nodes = nodes;
  }

  /** Completes when the forward node knows this process's nodes, or the link has closed. */
  CompletableFuture<?> announce() {
    CompletableFuture<?> confirmed = new CompletableFuture<>();
    link.execute(() -> sendNodes(confirmed));
    return CompletableFuture.anyOf(confirmed, ended);
  }

  private void sendNodes(CompletableFuture<?> confirmed) {
    unconfirmed.add(confirmed);
    new Signal.Nodes(Set.copyOf(nodes)).sendOn(link);
  }

  @Override
  public void received(ByteBuf message) {
    switch (Signal.read(message)) {
      case Signal.Bell _ -> {
        read();
        uplink.pump();
      }
      case Signal.Welcome welcome -> map(welcome);
      case Signal.Nodes _ -> unconfirmed.remove().complete(null);
      case Signal.Hello _ -> link.close("it took this process for a forward node");
    }
  }

  private void map(Signal.Welcome welcome) {
    try {
      memory = SharedMemory.claim(Path.of(welcome.file()));
    } catch (IOException e) {
      link.close("could not map shared memory: " + e);
      return;
    }
    CompletableFuture<?> confirmed = new CompletableFuture<>();
    var _ = confirmed.thenRun(() -> registered.complete(welcome.forward()));
    // Before the first doorbell, so that answers to its packets find their way back.
    sendNodes(confirmed);
    uplink.attach(link, memory.up());
  }

  private void read() {
    if (memory == null || link.isClosed()) {
      return;
    }
    int turn = 0;
    while (turn < TURN_BYTES) {
      int bytes = memory.down().poll(record -> traffic.receive(Packet.read(record)));
      if (bytes < 0) {
        break;
      }
      turn += bytes;
    }
    if (turn >= TURN_BYTES) {
      link.execute(this::read);
    }
    if (turn > 0 && memory.down().wakesWriter()) {
      new Signal.Bell().sendOn(link);
    }
  }

  void close() {
    link.close("this node is shutting down");
  }

  @Override
  public void closed(SqlError reason) {
    if (memory != null) {
      uplink.detach();
      traffic.lose(_ -> true, reason.getMessage());
      memory.close();
    }
    registered.completeExceptionally(reason);
    ended.complete(reason);
  }
}
