package dev.gannet.bus.wire;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.net.Link;
import dev.gannet.core.rpc.MessageReader;
import dev.gannet.core.rpc.MessageWriter;
import io.netty.buffer.ByteBuf;
import java.util.Set;

/** A message on a link of the bus that is not a packet. */
public sealed interface Signal {
  /** First from one forward node to another. Only packets follow. */
  record Hello(Endpoint forward) implements Signal {}

  /** First from a forward node to a process: where their shared memory is. */
  record Welcome(Endpoint forward, String file) implements Signal {}

  /** All the nodes of a process. The forward node sends it back once they are reachable. */
  record Nodes(Set<String> names) implements Signal {}

  /** A ring has packets for a reader that slept, or room for a writer that waited. */
  record Bell() implements Signal {}

  default void sendOn(Link link) {
    ByteBuf message = link.message(64);
    MessageWriter.write(message, this);
    link.send(message);
  }

  static Signal read(ByteBuf message) {
    return MessageReader.read(message, Signal.class);
  }
}
