package dev.gannet.deploy.node;

import dev.gannet.core.net.ClusterSecret;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Tls;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * How one process of a cluster meets the others.
 *
 * @param port for calls; in a forward node, for its peers
 * @param advertised the name or address under which other hosts reach it
 * @param host its host's name in lists of nodes
 * @param socket where its host's forward node is
 * @param timeout how long another node may be silent
 */
public record NetworkConfig(
    InetAddress listen,
    int port,
    String advertised,
    String host,
    Path socket,
    ClusterSecret secret,
    Optional<Tls> tls,
    Duration timeout) {
  public Network open(int threads) {
    return new Network(secret, tls, timeout, threads);
  }
}
