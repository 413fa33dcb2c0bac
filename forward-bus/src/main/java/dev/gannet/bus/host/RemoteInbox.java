package dev.gannet.bus.host;

import dev.gannet.bus.FrameQueue;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Route;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The consumer's end of a stream from another process. Packets are taken as they come, since the
 * stream's credit bounds them, so a consumer that stalls keeps nothing in the forward nodes.
 */
final class RemoteInbox implements Inbox {
  /** Credit goes back in so many instalments. */
  private static final int INSTALMENTS = 4;

  private final Route back;
  private final Uplink uplink;
  private final int instalmentBytes;
  private final FrameQueue frames;
  private final AtomicLong owed = new AtomicLong();
  private final AtomicBoolean closed = new AtomicBoolean();

  // An attachment's thread receives, but that may be another thread after a loss.
  private long packets;
  private byte @Nullable [] frame;
  private int filled;

  RemoteInbox(Route route, int creditBytes, Uplink uplink) {
    back = route.reversed();
    this.uplink = uplink;
    instalmentBytes = creditBytes / INSTALMENTS;
    frames = new FrameQueue(creditBytes);
  }

  /** Takes data or the end, and says whether it was the packet that is due. */
  synchronized boolean receive(Packet packet) {
    if (closed.get()) {
      // The first word of it may have been dropped before the producer had a stream to lose.
      uplink.signal(packet.reply(Packet.Kind.CLOSE));
      frame = null;
      return true;
    } else if (packet.position() != packets) {
      return false;
    }
    packets++;
    if (packet.kind() == Packet.Kind.END) {
      close();
      frames.finish();
      return true;
    }
    byte[] whole = frame == null ? new byte[packet.frameBytes()] : frame;
    int length = packet.payload().remaining();
    packet.payload().get(whole, filled, length);
    filled += length;
    frame = whole;
    if (filled == whole.length) {
      frame = null;
      filled = 0;
      frames.send(whole);
    }
    return true;
  }

  /** Whether it needs nothing more from its producer. */
  boolean isClosed() {
    return closed.get();
  }

  private void close() {
    if (!closed.getAndSet(true)) {
      uplink.signal(Packet.of(Packet.Kind.CLOSE, back, 0));
    }
  }

  @Override
  public byte @Nullable [] poll() {
    byte[] taken = frames.poll();
    if (taken != null
        && owed.addAndGet(FrameQueue.cost(taken)) >= instalmentBytes
        && !closed.get()) {
      uplink.signal(Packet.of(Packet.Kind.CREDIT, back, owed.getAndSet(0)));
    }
    return taken;
  }

  @Override
  public boolean isDrained() {
    return frames.isDrained();
  }

  @Override
  public CompletableFuture<Void> readable() {
    return frames.readable();
  }

  @Override
  public void abandon() {
    close();
    frames.abandon();
  }

  void release() {
    close();
    frames.release();
  }
}
