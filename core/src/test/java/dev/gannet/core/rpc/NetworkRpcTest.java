package dev.gannet.core.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.net.ClusterSecret;
import dev.gannet.core.net.Network;
import dev.gannet.core.type.Bytes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class NetworkRpcTest {
  private static final String SECRET = "the secret of this test";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final Duration PATIENT = Duration.ofSeconds(30);

  interface Calls {
    CompletableFuture<Object> echo(Object value);

    CompletableFuture<Object> raise(SqlError error);

    CompletableFuture<Object> hold();

    void note(int number);
  }

  private static final class Server implements Calls {
    final List<Integer> notes = new CopyOnWriteArrayList<>();
    final CompletableFuture<Object> held = new CompletableFuture<>();

    @Override
    public CompletableFuture<Object> echo(Object value) {
      return CompletableFuture.completedFuture(value);
    }

    @Override
    public CompletableFuture<Object> raise(SqlError error) {
      throw error;
    }

    @Override
    public CompletableFuture<Object> hold() {
      return held;
    }

    @Override
    public void note(int number) {
      notes.add(number);
    }
  }

  private final List<Network> networks = new ArrayList<>();
  private final Server server = new Server();

  private NetworkRpc process(String secret, Duration timeout) {
    Network network = new Network(ClusterSecret.of(secret), Optional.empty(), timeout, 1);
    networks.add(network);
    return new NetworkRpc(network, new InetSocketAddress(LOOPBACK, 0));
  }

  private static NodeId node(int port) {
    return new NodeId("server", new Endpoint(LOOPBACK.getHostAddress(), port), null);
  }

  private NodeId serve(NetworkRpc rpc) {
    rpc.serve(node(rpc.port()), Calls.class, server);
    return node(rpc.port());
  }

  private Calls client(NodeId node) {
    return process(SECRET, PATIENT).client(node, Calls.class);
  }

  private static SqlError failureOf(CompletableFuture<?> call) {
    return SqlError.from(call.handle((_, failure) -> failure).join());
  }

  @AfterEach
  void stop() {
    networks.forEach(Network::close);
  }

  @Test
  void callsArriveInOrderWithTheirValues() {
    NodeId node = serve(process(SECRET, PATIENT));
    Calls calls = client(NodeId.at(node.control()));
    IntStream.range(0, 1000).forEach(calls::note);
    Object value = List.of(node, Map.of(1L, Optional.of(Bytes.wrap(new byte[3 << 20]))));
    assertThat(calls.echo(value).join()).isEqualTo(value);
    assertThat(server.notes).hasSize(1000).isSorted();
  }

  @Test
  void anErrorKeepsItsFields() {
    SqlError sent = SqlError.of(SqlState.DATA_EXCEPTION, "100%% %s", "bad").detail("D.").at(7);
    SqlError got = failureOf(client(serve(process(SECRET, PATIENT))).raise(sent));
    assertThat(got).usingRecursiveComparison().isEqualTo(sent);
    assertThat(got).hasMessage("100% bad");
  }

  @Test
  void aValueThatCannotBeSentFailsOnlyItsCall() {
    Calls calls = client(serve(process(SECRET, PATIENT)));
    assertThat(failureOf(calls.echo(new Object()))).hasMessageContaining("cannot be sent");
    assertThat(calls.echo(1).join()).isEqualTo(1);
  }

  @Test
  void cancellingReachesTheCallee() {
    client(serve(process(SECRET, PATIENT))).hold().cancel(false);
    assertThatThrownBy(server.held::join).isInstanceOf(CancellationException.class);
  }

  @Test
  void theCallsOfALostCallerAreCancelled() {
    NodeId node = serve(process(SECRET, PATIENT));
    NetworkRpc caller = process(SECRET, PATIENT);
    CompletableFuture<Object> held = caller.client(node, Calls.class).hold();
    caller.client(node, Calls.class).echo(1).join();
    caller.close();
    assertThatThrownBy(server.held::join).isInstanceOf(CancellationException.class);
    assertThat(failureOf(held).state()).isEqualTo(SqlState.CONNECTION_FAILURE);
  }

  @Test
  void aNodeThatIsGoneFailsItsCalls() {
    NetworkRpc rpc = process(SECRET, PATIENT);
    NodeId node = serve(rpc);
    Calls calls = client(node);
    rpc.withdraw(node);
    assertThat(failureOf(calls.echo(1))).hasMessage("node \"server\" is not running");
    rpc.close();
    assertThat(failureOf(calls.echo(1)).state()).isEqualTo(SqlState.CONNECTION_FAILURE);
  }

  @Test
  void aSilentPeerIsGivenUp() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, LOOPBACK)) {
      Calls calls =
          process(SECRET, Duration.ofMillis(200)).client(node(silent.getLocalPort()), Calls.class);
      assertThat(failureOf(calls.echo(1))).hasMessageContaining("did not answer for 200 ms");
    }
  }

  @Test
  void anotherSecretMakesNoCall() {
    NodeId node = serve(process(SECRET, PATIENT));
    Calls calls = process("the secret of another cluster", PATIENT).client(node, Calls.class);
    calls.note(1);
    assertThat(failureOf(calls.echo(1))).hasMessageContaining("cluster secret");
    assertThat(server.notes).isEmpty();
  }

  @Test
  void aStrangersBytesGetNoAnswer() throws IOException {
    NodeId node = serve(process(SECRET, PATIENT));
    byte[] noise = new byte[200];
    new Random(1).nextBytes(noise);
    try (Socket stranger = new Socket(LOOPBACK, node.control().port())) {
      stranger.getOutputStream().write(noise);
      assertThat(stranger.getInputStream().read()).isEqualTo(-1);
    }
    assertThat(client(node).echo(1).join()).isEqualTo(1);
  }

  @Test
  void aShortSecretIsRefused() {
    assertThatThrownBy(() -> ClusterSecret.of("short")).hasMessageContaining("at least 16 bytes");
  }
}
