package dev.gannet.coordinator;

import dev.gannet.core.net.Tls;
import java.net.InetAddress;
import java.util.Optional;

/**
 * Where and how a coordinator takes clients. Port 0 takes any free port.
 *
 * @param httpPortIsDefault whether any free port will do if {@code httpPort} is taken
 * @param password the first superuser's
 * @param tls offered to SQL and HTTP clients
 */
public record Listeners(
    InetAddress address,
    int port,
    int httpPort,
    boolean httpPortIsDefault,
    Optional<String> password,
    Optional<Tls> tls) {
  /** Those of the coordinator so many places after this one on the same machine. */
  public Listeners shifted(int places) {
    return new Listeners(
        address,
        port == 0 ? 0 : port + places,
        httpPort == 0 ? 0 : httpPort + places,
        httpPortIsDefault,
        password,
        tls);
  }

  @Override
  public String toString() {
    return address.getHostAddress() + ":" + port;
  }
}
