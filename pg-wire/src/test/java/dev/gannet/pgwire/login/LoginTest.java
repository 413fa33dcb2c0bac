package dev.gannet.pgwire.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlState;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.FrontendDecoder;
import dev.gannet.pgwire.message.FrontendMessage;
import dev.gannet.pgwire.message.Severity;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class LoginTest {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

  private final List<Object> events = new ArrayList<>();
  private final EmbeddedChannel channel =
      new EmbeddedChannel(new FrontendDecoder(), new Login(new RecordingHost(), TIME_LIMIT));

  @Test
  void declinesEncryptionAndNegotiatesDownToItsVersion() {
    open(80877104, "");
    open(80877103, "");
    open(3 << 16 | 2, "user\0bird\0_pq_.wings\0on\0TimeZone\0UTC\0\0");

    assertThat(channel.outboundMessages())
        .containsExactly(
            new BackendMessage.Encryption(false),
            new BackendMessage.Encryption(false),
            new BackendMessage.NegotiateProtocolVersion(List.of("_pq_.wings")),
            new BackendMessage.AuthenticationOk());
    assertThat(events).containsExactly(new Login.Client("bird", "bird", Map.of("TimeZone", "UTC")));
  }

  @Test
  void refusesAnUnknownRole() {
    open(3 << 16, "user\0fish\0\0");
    assertRefused(SqlState.INVALID_AUTHORIZATION_SPECIFICATION);
  }

  @Test
  void refusesAnOldProtocol() {
    open(2 << 16, "");
    assertRefused(SqlState.FEATURE_NOT_SUPPORTED);
  }

  @Test
  void refusesASilentClient() {
    expireTimeLimit();
    assertRefused(SqlState.QUERY_CANCELED);
  }

  @Test
  void timeLimitEndsWithLogin() {
    open(3 << 16, "user\0bird\0\0");
    expireTimeLimit();
    assertThat(channel.isOpen()).isTrue();
  }

  @Test
  void passesOnACancelRequestAndSaysNothing() {
    open(80877102, "\0\0\0\1\0\0\0\2");

    assertThat(events).containsExactly(new FrontendMessage.CancelRequest(1, 2));
    assertThat(channel.outboundMessages()).isEmpty();
    assertThat(channel.isOpen()).isFalse();
  }

  private void expireTimeLimit() {
    channel.advanceTimeBy(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
    channel.runScheduledPendingTasks();
  }

  private void open(int code, String rest) {
    byte[] bytes = rest.getBytes(UTF_8);
    channel.writeInbound(
        Unpooled.buffer().writeInt(8 + bytes.length).writeInt(code).writeBytes(bytes));
  }

  private void assertRefused(SqlState state) {
    BackendMessage.Report report = channel.readOutbound();
    assertThat(report.severity()).isEqualTo(Severity.FATAL);
    assertThat(report.error().state()).isEqualTo(state);
    assertThat(channel.isOpen()).isFalse();
    assertThat(events).isEmpty();
  }

  private final class RecordingHost implements Login.Host {
    @Override
    public CompletableFuture<Login.Account> account(String role) {
      BiConsumer<Channel, Login.Client> admission = (_, client) -> events.add(client);
      return CompletableFuture.completedFuture(
          new Login.Account(
              new Credential.Trusted(), Optional.of(admission).filter(_ -> role.equals("bird"))));
    }

    @Override
    public CompletableFuture<Void> cancel(FrontendMessage.CancelRequest request) {
      events.add(request);
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public Optional<SslContext> tls() {
      return Optional.empty();
    }
  }
}
