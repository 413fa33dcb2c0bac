package dev.gannet.bus.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import java.nio.ByteBuffer;

/**
 * A node, as the bus knows it.
 *
 * @param node empty for all the nodes of the host
 * @param host its forward node
 */
public record BusAddress(String node, Endpoint host) {
  public static BusAddress of(NodeId id) {
    Endpoint forward = id.forward();
    if (forward == null) {
      throw SqlError.internal("node \"%s\" has no forward node", id);
    }
    // A replacement may have the name of a node that is only frozen, but not its port.
    return new BusAddress(id.name() + "@" + id.control(), forward);
  }

  public static BusAddress allOf(Endpoint host) {
    return new BusAddress("", host);
  }

  public boolean covers(BusAddress other) {
    return host.equals(other.host) && (node.isEmpty() || node.equals(other.node));
  }

  int encodedBytes() {
    return 2 * Short.BYTES
        + node.getBytes(UTF_8).length
        + host.host().getBytes(UTF_8).length
        + Integer.BYTES;
  }

  void write(ByteBuffer out) {
    writeText(out, node);
    writeText(out, host.host());
    out.putInt(host.port());
  }

  static BusAddress read(ByteBuffer in) {
    return new BusAddress(readText(in), new Endpoint(readText(in), in.getInt()));
  }

  private static void writeText(ByteBuffer out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    out.putShort((short) bytes.length).put(bytes);
  }

  private static String readText(ByteBuffer in) {
    byte[] bytes = new byte[in.getShort()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  @Override
  public String toString() {
    return node.isEmpty() ? "the forward node at " + host : "node " + node;
  }
}
