package dev.gannet.bus.wire;

import dev.gannet.bus.StreamId;
import dev.gannet.core.control.Attempt;

/** A stream's address, in the direction that one packet travels. */
public record Route(Attempt attempt, int fragment, BusAddress source, BusAddress destination) {
  private static final Attempt NO_ATTEMPT = new Attempt(-1, 0);

  public static Route of(StreamId stream) {
    return new Route(
        stream.attempt(),
        stream.fragment(),
        BusAddress.of(stream.source()),
        BusAddress.of(stream.destination()));
  }

  /** For a packet that belongs to no stream. */
  static Route between(BusAddress source, BusAddress destination) {
    return new Route(NO_ATTEMPT, 0, source, destination);
  }

  public Route reversed() {
    return new Route(attempt, fragment, destination, source);
  }
}
