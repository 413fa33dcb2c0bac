package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.statement.CopyClient;
import dev.gannet.coordinator.statement.Statements;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.pgwire.login.Credential;
import dev.gannet.pgwire.login.Login;
import dev.gannet.pgwire.message.BackendEncoder;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.FrontendDecoder;
import dev.gannet.pgwire.message.FrontendMessage;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** Listens for PostgreSQL clients, and gives each that logs in a session and a thread. */
public final class Server implements AutoCloseable {
  /** The one role. */
  private static final String SUPERUSER = "gannet";

  /** Parser, binder and optimizer recurse over a query. Only the part in use takes memory. */
  private static final long SESSION_STACK_BYTES = 64L << 20;

  private static final Duration LOGIN_TIME_LIMIT = Duration.ofSeconds(60);
  private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(10);
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(512 << 10, 1 << 20);
  private static final int CORES_PER_EVENT_LOOP = 4;

  private final Credential credential;
  private final Sessions sessions;
  private final BiFunction<Session, CopyClient, Statements> statements;
  private final EventLoopGroup eventLoops;
  private final Channel listener;

  /** Starts to listen. */
  public Server(
      InetSocketAddress address,
      Credential credential,
      Sessions sessions,
      BiFunction<Session, CopyClient, Statements> statements) {
    this.credential = credential;
    this.sessions = sessions;
    this.statements = statements;
    eventLoops =
        new MultiThreadIoEventLoopGroup(
            Math.ceilDiv(Runtime.getRuntime().availableProcessors(), CORES_PER_EVENT_LOOP),
            new DefaultThreadFactory("gannet-clients"),
            NioIoHandler.newFactory());
    ChannelFuture binding = bootstrap().bind(address).awaitUninterruptibly();
    if (!binding.isSuccess()) {
      stopEventLoops();
      throw SqlError.of(
              SqlState.IO_ERROR,
              "could not listen on %s:%d: %s",
              address.getHostString(),
              address.getPort(),
              binding.cause().getMessage())
          .causedBy(binding.cause());
    }
    listener = binding.channel();
  }

  public int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Ends every session, rolling back its transaction. */
  @Override
  public void close() {
    listener.close().awaitUninterruptibly();
    sessions.stop();
    sessions.awaitEnd(_ -> true, SHUTDOWN_PATIENCE);
    stopEventLoops();
  }

  private ServerBootstrap bootstrap() {
    return new ServerBootstrap()
        .group(eventLoops)
        .channel(NioServerSocketChannel.class)
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childOption(ChannelOption.SO_KEEPALIVE, true)
        .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                channel
                    .pipeline()
                    .addLast(
                        new FrontendDecoder(),
                        new BackendEncoder(),
                        new Login(new Door(), LOGIN_TIME_LIMIT));
              }
            });
  }

  private void stopEventLoops() {
    eventLoops
        .shutdownGracefully(0, SHUTDOWN_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .awaitUninterruptibly();
  }

  private final class Door implements Login.Host {
    @Override
    public Credential credential(String role) {
      return credential;
    }

    @Override
    public boolean hasRole(String role) {
      return role.equals(SUPERUSER);
    }

    @Override
    public void admit(Channel channel, Login.Client who) {
      Interrupts interrupts = new Interrupts();
      ClientChannel client = new ClientChannel(channel, interrupts);
      Sessions.Admitted admitted =
          sessions.open(
              who,
              interrupts,
              (severity, notice) -> client.send(new BackendMessage.Report(severity, notice, "")));
      Session session = admitted.session();
      try {
        Statements own = statements.apply(session, new CopyProtocol(client, interrupts));
        channel.pipeline().addLast(client);
        Thread.ofPlatform()
            .name("gannet-session-" + session.identity().processId())
            .stackSize(SESSION_STACK_BYTES)
            .daemon()
            .start(new Connection(client, sessions, admitted, own));
      } catch (RuntimeException | Error failure) {
        sessions.close(session);
        throw failure;
      }
    }

    @Override
    public void cancel(FrontendMessage.CancelRequest request) {
      sessions.cancel(request.processId(), request.secret());
    }
  }
}
