package dev.gannet.bus.host;

import dev.gannet.bus.FrameQueue;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Route;
import dev.gannet.core.error.SqlError;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The producer's end of a stream to another process. Futures are completed outside the lock. */
final class RemoteOutbox implements Outbox {
  private static final CompletableFuture<Void> READY = CompletableFuture.completedFuture(null);

  final Route route;

  /** Whether it waits for its turn. The uplink's lock guards this. */
  boolean scheduled;

  private final Uplink uplink;
  private final Consumer<SqlError> onLoss;
  private final ArrayDeque<Packet> unsent = new ArrayDeque<>();
  private final CompletableFuture<Void> closure = new CompletableFuture<>();
  private long credit;
  private long packets;
  private boolean finished;
  private boolean closed;
  private @Nullable CompletableFuture<Void> producer;

  RemoteOutbox(Route route, int creditBytes, Uplink uplink, Consumer<SqlError> onLoss) {
    this.route = route;
    this.uplink = uplink;
    this.onLoss = onLoss;
    credit = creditBytes;
  }

  @Override
  public void send(byte[] frame) {
    synchronized (this) {
      if (closed) {
        return;
      } else if (finished) {
        throw SqlError.internal("a frame was sent after the end of its stream");
      }
      credit -= FrameQueue.cost(frame);
      int from = 0;
      do {
        int length = Math.min(Packet.MAX_PAYLOAD_BYTES, frame.length - from);
        ByteBuffer part = ByteBuffer.wrap(frame, from, length);
        unsent.add(new Packet(Packet.Kind.DATA, route, packets++, frame.length, part));
        from += length;
      } while (from < frame.length);
    }
    schedule();
  }

  @Override
  public void finish() {
    synchronized (this) {
      if (closed || finished) {
        return;
      }
      finished = true;
      unsent.add(Packet.of(Packet.Kind.END, route, packets++));
    }
    schedule();
  }

  private void schedule() {
    if (!uplink.schedule(this)) {
      onLoss.accept(Traffic.lost("this node is not attached to its forward node"));
    }
  }

  /** Takes the next packet to send. */
  synchronized @Nullable Packet poll() {
    return unsent.poll();
  }

  /** Whether its producer will send no more until the consumer has had what was sent. */
  synchronized boolean isWaiting() {
    return unsent.isEmpty() && credit <= 0;
  }

  @Override
  public synchronized CompletableFuture<Void> writable() {
    if (credit > 0 || closed) {
      return READY;
    } else if (producer == null) {
      producer = new CompletableFuture<>();
    }
    return producer;
  }

  /** It also completes when the whole stream has arrived. */
  @Override
  public CompletableFuture<Void> abandoned() {
    return closure;
  }

  void addCredit(long bytes) {
    CompletableFuture<Void> waiting = null;
    synchronized (this) {
      credit += bytes;
      if (credit > 0 || closed) {
        waiting = producer;
        producer = null;
      }
    }
    if (waiting != null) {
      waiting.complete(null);
    }
  }

  /** Drops what is unsent, and lets the producer go. */
  void close() {
    synchronized (this) {
      closed = true;
      unsent.clear();
    }
    closure.complete(null);
    addCredit(0);
  }
}
