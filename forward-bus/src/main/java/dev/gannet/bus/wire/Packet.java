package dev.gannet.bus.wire;

import dev.gannet.core.control.Attempt;
import java.nio.ByteBuffer;

/**
 * What travels through rings and between hosts. A frame is cut into packets, so that a large one
 * delays no other query for long.
 *
 * @param position what it means depends on the kind
 * @param frameBytes the length of the frame that a {@link Kind#DATA} packet is part of
 * @param payload once it is read, this is a view of the buffer that it was read from
 */
public record Packet(Kind kind, Route route, long position, int frameBytes, ByteBuffer payload) {
  public static final int MAX_PAYLOAD_BYTES = 128 << 10;

  private static final int FIXED_BYTES = 1 + 2 * Long.BYTES + 3 * Integer.BYTES;
  private static final Kind[] KINDS = Kind.values();
  private static final ByteBuffer NO_PAYLOAD = ByteBuffer.allocate(0);

  /** What a packet says. */
  public enum Kind {
    /** Part of a frame. The position counts the stream's packets, which exposes a gap. */
    DATA,
    /** The stream has no more frames. It is counted like data. */
    END,
    /** From a consumer: it has taken frames worth as much credit as the position. */
    CREDIT,
    /** From a consumer: it needs nothing more, having either all or enough. */
    CLOSE,
    /** Asks the destination's process for an {@link #ECHO} of the position. */
    PROBE,
    ECHO,
    /** From a forward node: packets to or from the source may have been dropped. */
    LOST
  }

  public static Packet of(Kind kind, Route route, long position) {
    return new Packet(kind, route, position, 0, NO_PAYLOAD);
  }

  public static Packet lost(BusAddress lost, BusAddress told) {
    return of(Kind.LOST, Route.between(lost, told), 0);
  }

  /** An answer without a payload. */
  public Packet reply(Kind answer) {
    return of(answer, route.reversed(), position);
  }

  public long query() {
    return route.attempt().query();
  }

  public int encodedBytes() {
    return FIXED_BYTES
        + route.source().encodedBytes()
        + route.destination().encodedBytes()
        + payload.remaining();
  }

  public void write(ByteBuffer out) {
    out.put((byte) kind.ordinal())
        .putLong(query())
        .putInt(route.attempt().number())
        .putInt(route.fragment());
    route.source().write(out);
    route.destination().write(out);
    out.putLong(position).putInt(frameBytes).put(payload.duplicate());
  }

  /** Reads a buffer that holds one packet. */
  public static Packet read(ByteBuffer in) {
    Kind kind = KINDS[in.get()];
    Attempt attempt = new Attempt(in.getLong(), in.getInt());
    Route route = new Route(attempt, in.getInt(), BusAddress.read(in), BusAddress.read(in));
    return new Packet(kind, route, in.getLong(), in.getInt(), in.slice());
  }
}
