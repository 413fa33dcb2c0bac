package dev.gannet.coordinator.connection;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.coordinator.access.Accounts;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.coordinator.statement.Statements;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.cluster.Role;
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
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Listens for PostgreSQL clients, and gives each that logs in a session and a thread. */
public final class Server implements AutoCloseable {

  private static final Duration LOGIN_TIME_LIMIT = Duration.ofSeconds(60);
  private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(10);
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(512 << 10, 1 << 20);
  private static final Duration LAST_WORDS_PATIENCE = Duration.ofSeconds(1);
  private static final int CORES_PER_EVENT_LOOP = 4;

  private final Accounts accounts;
  private final Services services;
  private final Sessions sessions;
  private final Optional<SslContext> tls;
  private final EventLoopGroup eventLoops;
  private final Channel listener;
  private final int port;

  /** Each outlives its session, by the last words that it sends to its client. */
  private final Set<Thread> sessionThreads = ConcurrentHashMap.newKeySet();

  /** Starts to listen. */
  public Server(
      InetSocketAddress address, Optional<SslContext> tls, Accounts accounts, Services services) {
    this.tls = tls;
    this.accounts = accounts;
    this.services = services;
    sessions = services.sessions();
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
    port = ((InetSocketAddress) listener.localAddress()).getPort();
  }

  public int port() {
    return port;
  }

  /** Closes the port, so that clients try the next coordinator, and waits for the sessions. */
  public void drain(Duration limit) {
    listener.close().awaitUninterruptibly();
    sessions.drain(limit);
  }

  /** Ends every session, rolling back its transaction. */
  @Override
  public void close() {
    listener.close().awaitUninterruptibly();
    sessions.stop();
    sessions.awaitEnd(SHUTDOWN_PATIENCE);
    long deadline = System.nanoTime() + LAST_WORDS_PATIENCE.toNanos();
    sessionThreads.forEach(
        thread ->
            Uninterruptibles.joinUninterruptibly(
                thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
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

  private void serve(Connection connection) {
    sessionThreads.add(Thread.currentThread());
    try {
      connection.run();
    } finally {
      sessionThreads.remove(Thread.currentThread());
    }
  }

  private void stopEventLoops() {
    eventLoops
        .shutdownGracefully(0, SHUTDOWN_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .awaitUninterruptibly();
  }

  private final class Door implements Login.Host {
    @Override
    public CompletableFuture<Login.Account> account(String name) {
      return CompletableFuture.supplyAsync(() -> accounts.account(name), Thread::startVirtualThread)
          .thenApply(
              account ->
                  new Login.Account(
                      account.credential(),
                      account.role().map(role -> (channel, who) -> admit(channel, who, role))));
    }

    @Override
    public Optional<SslContext> tls() {
      return tls;
    }

    private void admit(Channel channel, Login.Client who, Role role) {
      Interrupts interrupts = new Interrupts();
      ClientChannel client = new ClientChannel(channel, interrupts);
      Sessions.Admitted admitted =
          sessions.open(
              who,
              role,
              channel.remoteAddress(),
              interrupts,
              (severity, notice) -> client.send(new BackendMessage.Report(severity, notice, "")));
      Session session = admitted.session();
      try {
        Statements own = new Statements(services, session, new CopyProtocol(client, interrupts));
        channel.pipeline().addLast(client);
        Connection connection = new Connection(client, services, admitted, own);
        Thread.ofPlatform()
            .name("gannet-session-" + session.identity().processId())
            .stackSize(Session.STACK_BYTES)
            .daemon()
            .start(() -> serve(connection));
      } catch (RuntimeException | Error failure) {
        sessions.close(session);
        throw failure;
      }
    }

    @Override
    public CompletableFuture<Void> cancel(FrontendMessage.CancelRequest request) {
      return services.peers().cancelRequest(request.processId(), request.secret());
    }
  }
}
