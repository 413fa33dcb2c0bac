package dev.gannet.pgwire.login;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.FrontendDecoder;
import dev.gannet.pgwire.message.FrontendMessage;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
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
    /** Looks a role up, which may take a while. */
    CompletableFuture<Account> account(String role);

    /** Completes once the request has been passed on. */
    CompletableFuture<Void> cancel(FrontendMessage.CancelRequest request);

    /** What it offers to clients that ask for SSL. */
    Optional<SslContext> tls();
  }

  /**
   * What a client that names a role must show, and what follows.
   *
   * @param admission takes over the connection of a client that has logged in, or throws to refuse
   *     it. There is none if the role does not exist
   */
  public record Account(Credential credential, Optional<BiConsumer<Channel, Client>> admission) {}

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
  private @Nullable Account account;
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
      case FrontendMessage.EncryptionRequest(boolean ssl) -> answerEncryption(context, ssl);
      case FrontendMessage.CancelRequest request -> {
        refused = true;
        // A client takes the closing to mean that its next statement is safe from the request.
        var _ =
            host.cancel(request)
                .whenComplete(
                    (_, _) ->
                        context
                            .close()
                            .addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE));
      }
      case FrontendMessage.Startup startup -> start(context, startup);
      case FrontendMessage.SaslInitialResponse response -> challenge(context, response);
      case FrontendMessage.SaslResponse(String data) -> verify(context, data);
    }
  }

  private void answerEncryption(ChannelHandlerContext context, boolean ssl) {
    if (++encryptionRequests > MAX_ENCRYPTION_REQUESTS) {
      throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "too many requests for encryption");
    }
    Optional<SslContext> tls =
        host.tls().filter(_ -> ssl && context.pipeline().get(SslHandler.class) == null);
    if (tls.isPresent() && decoder(context).hasUndecodedBytes()) {
      // A third party may have put them there, to have them taken for encrypted ones.
      throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "received unencrypted data after SSL request");
    }
    send(context, new BackendMessage.Encryption(tls.isPresent()));
    tls.ifPresent(offered -> context.pipeline().addFirst(offered.newHandler(context.alloc())));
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
    decoder(context).hold(true);
    var _ =
        host.account(role)
            .whenCompleteAsync(
                (found, failure) -> proceed(context, found, failure), context.executor());
  }

  private void proceed(
      ChannelHandlerContext context, @Nullable Account found, @Nullable Throwable failure) {
    if (refused || !context.channel().isActive()) {
      return;
    } else if (found == null) {
      refuse(context, SqlError.from(requireNonNull(failure)));
      return;
    }
    account = found;
    ChannelPipeline pipeline = context.pipeline();
    decoder(context).hold(false);
    try {
      switch (found.credential()) {
        case Credential.Trusted() -> trust(context, requireNonNull(client).role());
        case Credential.Password password ->
            send(context, new BackendMessage.AuthenticationSasl(password.mechanism()));
      }
      // The decoder goes on with whatever the client has sent meanwhile.
      pipeline.fireChannelRead(Unpooled.EMPTY_BUFFER).fireChannelReadComplete();
    } catch (RuntimeException | Error e) {
      refuse(context, SqlError.from(e));
    }
  }

  private static FrontendDecoder decoder(ChannelHandlerContext context) {
    return context.pipeline().get(FrontendDecoder.class);
  }

  private void trust(ChannelHandlerContext context, String role) {
    if (requireNonNull(account).admission().isEmpty()) {
      throw SqlError.of(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "role \"%s\" does not exist", role);
    }
    admit(context);
  }

  private void challenge(
      ChannelHandlerContext context, FrontendMessage.SaslInitialResponse response) {
    if (!(requireNonNull(account).credential() instanceof Credential.Password password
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
    if (outcome.isEmpty() || requireNonNull(account).admission().isEmpty()) {
      throw SqlError.of(
          SqlState.INVALID_PASSWORD, "password authentication failed for user \"%s\"", role);
    }
    send(context, new BackendMessage.AuthenticationSaslFinal(outcome.get()));
    admit(context);
  }

  private void admit(ChannelHandlerContext context) {
    send(context, new BackendMessage.AuthenticationOk());
    requireNonNull(account)
        .admission()
        .orElseThrow()
        .accept(context.channel(), requireNonNull(client));
    decoder(context).startSession();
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
