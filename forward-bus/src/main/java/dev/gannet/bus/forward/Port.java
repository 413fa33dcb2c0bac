package dev.gannet.bus.forward;

import dev.gannet.bus.wire.FairQueue;
import dev.gannet.bus.wire.Packet;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;

/** A way out of a forward node, with the packets that wait for it. Any thread may offer one. */
abstract class Port implements Link.Listener {
  final Link link;

  private final Budget budget;
  private final FairQueue<ByteBuf> queue = new FairQueue<>();
  private boolean drainIsDue;
  private boolean closed;

  Port(Link link, Budget budget) {
    this.link = link;
    this.budget = budget;
  }

  /** Sends a packet without queueing it, if this kind of port can. */
  abstract boolean sendAtOnce(Packet packet);

  /** Sends a {@link Link#message} and takes it over, unless there is no room. On the loop. */
  abstract boolean send(ByteBuf message);

  /** Makes the other end see what was sent. On the loop. */
  abstract void flush();

  /** Copies a packet and sends it in its query's turn. */
  final synchronized void offer(Packet packet) {
    if (closed) {
      return;
    }
    if (!queue.isEmpty() || !sendAtOnce(packet)) {
      int bytes = packet.encodedBytes();
      ByteBuf message = link.message(bytes);
      packet.write(message.nioBuffer(message.writerIndex(), bytes));
      message.writerIndex(message.writerIndex() + bytes);
      budget.take(message.readableBytes());
      queue.add(packet.query(), message);
    }
    if (!drainIsDue) {
      drainIsDue = true;
      link.execute(this::drain);
    }
  }

  /** Sends what there is room for. On the loop. */
  final void drain() {
    synchronized (this) {
      drainIsDue = false;
      if (closed) {
        return;
      }
      while (!queue.isEmpty()) {
        int bytes = queue.peek().readableBytes();
        if (!send(queue.peek())) {
          break;
        }
        queue.remove();
        budget.giveBack(bytes);
      }
    }
    flush();
  }

  /** Frees the packets that wait, and drops any that come later. */
  final synchronized void discard() {
    closed = true;
    while (!queue.isEmpty()) {
      ByteBuf message = queue.remove();
      budget.giveBack(message.readableBytes());
      message.release();
    }
  }
}
