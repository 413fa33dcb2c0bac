package dev.gannet.pgwire.login;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.FrontendDecoder;
import dev.gannet.pgwire.message.FrontendMessage;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes a connection through login, then leaves its pipeline. It stands after a {@link
 * FrontendDecoder} and a {@link BackendEncoder}.
 */
public final class Login extends SimpleChannelInboundHandler<FrontendMessage> {
  private static final String PROTOCOL_OPTION_PREFIX = "_pq_.";

  /** A client may ask for GSSAPI and then for SSL. */
  private static final int MAX_ENCRYPTION_REQUESTS = 2;

  /** The server that clients log in to. Its methods are called on the event loop. */
  public interface Host {
    /** What a client must show. For an unknown role it should be what a known one is asked. */
    Credential credential(String role);

    boolean hasRole(String role);

    /** Takes over the connection of a client that has logged in, or throws to refuse it. */
    void admit(Channel channel, Client client);

    void cancel(FrontendMessage.CancelRequest request);
  }

  /**
   * Who has logged in.
   *
   * @param parameters the rest of the startup packet: settings, and {@code options}
   */
  public record Client(String role, String database, Map<String, String> parameters) {}

  private final Host host;
  private final Duration timeLimit;
  private @Nullable Future<?> deadline;
  private @Nullable Client client;
  private Credential.@Nullable Exchange exchange;
  private int encryptionRequests;
  private boolean refused;

  public Login(Host host, Duration timeLimit) {
    super(FrontendMessage.class);
    this.host = host;
    this.timeLimit = timeLimit;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    Runnable expire =
        () ->
            refuse(
                context,
                SqlError.of(SqlState.QUERY_CANCELED, "canceling authentication due to timeout"));
    deadline = context.executor().schedule(expire, timeLimit.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    requireNonNull(deadline).cancel(false);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    refuse(context, SqlError.from(cause));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FrontendMessage message) {
    if (refused) {
      return;
    }
    if (message instanceof FrontendMessage.Garbage(SqlError error)) {
      throw error;
    }
    switch ((FrontendMessage.Greeting) message) {
      case FrontendMessage.EncryptionRequest() -> declineEncryption(context);
      case FrontendMessage.CancelRequest request -> {
        refused = true;
        host.cancel(request);
        context.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
      }
      case FrontendMessage.Startup startup -> start(context, startup);
      case FrontendMessage.SaslInitialResponse response -> challenge(context, response);
      case FrontendMessage.SaslResponse(String data) -> verify(context, data);
    }
  }

  private void declineEncryption(ChannelHandlerContext context) {
    if (++encryptionRequests > MAX_ENCRYPTION_REQUESTS) {
      throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "too many requests for encryption");
    }
    send(context, new BackendMessage.EncryptionDeclined());
  }

  private void start(ChannelHandlerContext context, FrontendMessage.Startup startup) {
    Map<String, String> parameters = new LinkedHashMap<>(startup.parameters());
    List<String> options =
        parameters.keySet().stream()
            .filter(name -> name.startsWith(PROTOCOL_OPTION_PREFIX))
            .toList();
    options.forEach(parameters::remove);
    if (startup.minorVersion() > 0 || !options.isEmpty()) {
      send(context, new BackendMessage.NegotiateProtocolVersion(options));
    }
    String role = parameters.remove("user");
    if (role == null || role.isEmpty()) {
      throw SqlError.of(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
          "no PostgreSQL user name specified in startup packet");
    }
    String database = parameters.remove("database");
    client = new Client(role, database == null || database.isEmpty() ? role : database, parameters);
    switch (host.credential(role)) {
      case Credential.Trusted() -> trust(context, role);
      case Credential.Password password ->
          send(context, new BackendMessage.AuthenticationSasl(password.mechanism()));
    }
  }

  private void trust(ChannelHandlerContext context, String role) {
    if (!host.hasRole(role)) {
      throw SqlError.of(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "role \"%s\" does not exist", role);
    }
    admit(context);
  }

  private void challenge(
      ChannelHandlerContext context, FrontendMessage.SaslInitialResponse response) {
    if (!(host.credential(requireNonNull(client).role()) instanceof Credential.Password password
        && password.mechanism().equals(response.mechanism()))) {
      throw SqlError.of(
          SqlState.PROTOCOL_VIOLATION, "client selected an invalid SASL authentication mechanism");
    }
    exchange = password.begin();
    send(
        context,
        new BackendMessage.AuthenticationSaslContinue(exchange.challenge(response.data())));
  }

  private void verify(ChannelHandlerContext context, String clientFinal) {
    String role = requireNonNull(client).role();
    Optional<String> outcome = requireNonNull(exchange).verify(clientFinal);
    // An unknown role fails just as a wrong password does, so that names cannot be probed.
    if (outcome.isEmpty() || !host.hasRole(role)) {
      throw SqlError.of(
          SqlState.INVALID_PASSWORD, "password authentication failed for user \"%s\"", role);
    }
    send(context, new BackendMessage.AuthenticationSaslFinal(outcome.get()));
    admit(context);
  }

  private void admit(ChannelHandlerContext context) {
    send(context, new BackendMessage.AuthenticationOk());
    host.admit(context.channel(), requireNonNull(client));
    context.pipeline().get(FrontendDecoder.class).startSession();
    context.pipeline().remove(this);
  }

  private void refuse(ChannelHandlerContext context, SqlError error) {
    if (!refused) {
      refused = true;
      context
          .writeAndFlush(BackendMessage.Report.fatal(error))
          .addListener(ChannelFutureListener.CLOSE);
    }
  }

  private static void send(ChannelHandlerContext context, BackendMessage message) {
    context.writeAndFlush(message).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
  }
}
