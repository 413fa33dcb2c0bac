package dev.gannet.core.control;

import java.net.InetSocketAddress;

/** Where other hosts reach a server. */
public record Endpoint(String host, int port) {
  /** Looks the host up, which may block. */
  public InetSocketAddress resolve() {
    return new InetSocketAddress(host, port);
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
