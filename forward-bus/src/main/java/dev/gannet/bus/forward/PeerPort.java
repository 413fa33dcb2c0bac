package dev.gannet.bus.forward;

import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Signal;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** A link to another forward node. It carries packets both ways, whoever made it. */
final class PeerPort extends Port {
  private final Router router;
  private final Runnable resume;
  private @Nullable Endpoint peer;

  /** The peer is unknown for a link that it made, until it says hello. */
  PeerPort(Link link, Router router, @Nullable Endpoint peer) {
    super(link, router.outbound);
    this.router = router;
    this.peer = peer;
    resume = () -> link.execute(() -> link.setReading(true));
  }

  @Override
  public void received(ByteBuf message) {
    if (peer != null) {
      router.deliver(Packet.read(message.nioBuffer()));
    } else if (Signal.read(message) instanceof Signal.Hello hello) {
      peer = hello.forward();
      router.meet(peer, this);
    } else {
      link.close("it did not say hello");
    }
  }

  @Override
  public void caughtUp() {
    if (router.inbound.stops(resume)) {
      link.setReading(false);
    }
  }

  @Override
  public void writable() {
    // Not at once: a flush inside a drain may be what calls this.
    link.execute(this::drain);
  }

  @Override
  boolean sendAtOnce(Packet packet) {
    return false;
  }

  @Override
  boolean send(ByteBuf message) {
    if (!link.isWritable()) {
      return false;
    }
    link.write(message);
    return true;
  }

  @Override
  void flush() {
    link.flush();
  }

  @Override
  public void closed(SqlError reason) {
    discard();
    if (peer != null) {
      router.lose(peer, this);
    }
  }
}
