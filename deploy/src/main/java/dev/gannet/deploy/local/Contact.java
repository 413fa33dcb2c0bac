package dev.gannet.deploy.local;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Tls;
import dev.gannet.core.rpc.NetworkRpc;
import dev.gannet.resources.membership.MembershipCalls;
import dev.gannet.resources.membership.Node;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;

/** How another command reaches a running cluster's coordinators. */
public record Contact(List<Endpoint> coordinators, Optional<Tls> tls) {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  void write(ClusterDirectory directory) throws IOException {
    Properties properties = new Properties();
    properties.setProperty(
        "coordinators",
        coordinators.stream().map(Endpoint::toString).collect(Collectors.joining(",")));
    tls.ifPresent(
        files -> {
          properties.setProperty("tls-cert", files.certificate().toAbsolutePath().toString());
          properties.setProperty("tls-key", files.key().toAbsolutePath().toString());
        });
    try (Writer out = Files.newBufferedWriter(directory.contact())) {
      properties.store(out, null);
    }
  }

  private static Contact read(ClusterDirectory directory) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(Files.readString(directory.contact())));
    return new Contact(
        Splitter.on(',')
            .splitToStream(properties.getProperty("coordinators"))
            .map(HostAndPort::fromString)
            .map(at -> new Endpoint(at.getHost(), at.getPort()))
            .toList(),
        Optional.ofNullable(properties.getProperty("tls-cert"))
            .map(
                certificate ->
                    new Tls(Path.of(certificate), Path.of(properties.getProperty("tls-key")))));
  }

  /** The nodes that the first coordinator to answer knows, or none if none answers. */
  public static List<Node> survey(ClusterDirectory directory) throws IOException {
    Contact contact = read(directory);
    try (Network network = new Network(directory.secret(), contact.tls(), TIMEOUT, 1);
        NetworkRpc rpc =
            new NetworkRpc(network, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      return contact.coordinators().stream()
          .map(at -> nodes(rpc, at))
          .filter(nodes -> !nodes.isEmpty())
          .findFirst()
          .orElse(List.of());
    }
  }

  static List<Node> nodes(Rpc rpc, Endpoint coordinator) {
    return rpc.client(NodeId.at(coordinator), MembershipCalls.class)
        .nodes()
        .exceptionally(_ -> List.of())
        .join();
  }
}
