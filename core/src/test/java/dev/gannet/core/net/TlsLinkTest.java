package dev.gannet.core.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.error.SqlError;
import dev.gannet.testing.Certificate;
import io.netty.buffer.ByteBuf;
import io.netty.handler.ssl.JdkSslContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TlsLinkTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir static Path directory;
  private static Tls ours;
  private static Tls another;

  private final List<Network> networks = new ArrayList<>();

  /** Completes with the first number that arrives, or fails when the link closes. */
  private static final class First implements Link.Listener {
    final CompletableFuture<Integer> number = new CompletableFuture<>();

    @Override
    public void received(ByteBuf message) {
      number.complete(message.readInt());
    }

    @Override
    public void closed(SqlError reason) {
      number.completeExceptionally(reason);
    }
  }

  @BeforeAll
  static void makeCertificates() throws Exception {
    ours = selfSigned("ours");
    another = selfSigned("another");
  }

  private static Tls selfSigned(String name) throws Exception {
    Certificate made = Certificate.selfSigned(directory, name);
    return new Tls(made.file(), made.key());
  }

  private Network network(Optional<Tls> tls) {
    networks.add(
        new Network(ClusterSecret.of("the secret of this test"), tls, Duration.ofSeconds(30), 1));
    return networks.getLast();
  }

  /** The port of a node that greets each link with 42. */
  private int listen(Optional<Tls> tls) {
    return network(tls)
        .listen(
            new InetSocketAddress(LOOPBACK, 0),
            Purpose.CONTROL,
            link -> {
              link.send(link.message(Integer.BYTES).writeInt(42));
              return new First();
            })
        .port();
  }

  private int greeting(Optional<Tls> tls, int port, Purpose purpose) {
    First first = new First();
    network(tls).connect(new Endpoint(LOOPBACK.getHostAddress(), port), purpose, _ -> first);
    return first.number.join();
  }

  @AfterEach
  void stop() {
    networks.forEach(Network::close);
  }

  @Test
  void nodesWithAnyCertificatesMeet() {
    assertThat(greeting(Optional.of(another), listen(Optional.of(ours)), Purpose.CONTROL))
        .isEqualTo(42);
  }

  @Test
  void bothEndsMustAgreeOnTlsAndPurpose() {
    int secure = listen(Optional.of(ours));
    int plain = listen(Optional.empty());
    assertThatThrownBy(() -> greeting(Optional.empty(), secure, Purpose.CONTROL))
        .hasMessageContaining("could not connect");
    assertThatThrownBy(() -> greeting(Optional.of(ours), plain, Purpose.CONTROL))
        .hasMessageContaining("could not connect");
    assertThatThrownBy(() -> greeting(Optional.empty(), plain, Purpose.DATA))
        .hasMessageContaining("could not connect");
  }

  @Test
  void aProxyThatEndsTlsNeedsTheNodesOwnCertificate() throws IOException {
    int port = listen(Optional.of(ours));
    try (ServerSocket proxy = proxy(ours, port)) {
      assertThat(greeting(Optional.of(ours), proxy.getLocalPort(), Purpose.CONTROL)).isEqualTo(42);
    }
    try (ServerSocket proxy = proxy(another, port)) {
      assertThatThrownBy(() -> greeting(Optional.of(ours), proxy.getLocalPort(), Purpose.CONTROL))
          .hasMessageContaining("could not connect");
    }
  }

  private static ServerSocket proxy(Tls shown, int port) throws IOException {
    ServerSocket server =
        ((JdkSslContext) shown.server())
            .context()
            .getServerSocketFactory()
            .createServerSocket(0, 1, LOOPBACK);
    Socket back =
        ((JdkSslContext) shown.client()).context().getSocketFactory().createSocket(LOOPBACK, port);
    Thread.startVirtualThread(
        () -> {
          try {
            Socket front = server.accept();
            Thread.startVirtualThread(() -> relay(back, front));
            relay(front, back);
          } catch (IOException _) {
            // The test is over.
          }
        });
    return server;
  }

  private static void relay(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // The other direction has closed.
    }
  }
}
