package dev.gannet.core.net;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A process's network threads and credentials. It makes links over TCP and Unix sockets. */
public final class Network implements AutoCloseable {
  static final ByteBufAllocator BUFFERS = PooledByteBufAllocator.DEFAULT;

  private static final int MAX_READ_BYTES = 1 << 20;
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(256 << 10, 512 << 10);

  private final ClusterSecret secret;
  private final Optional<SslContext> serverTls;
  private final Optional<SslContext> clientTls;
  private final Duration timeout;
  private final EventLoopGroup loops;

  /** A socket that takes links. Closing it leaves them open. */
  public static final class Server implements AutoCloseable {
    private final Channel channel;

    private Server(Channel channel) {
      this.channel = channel;
    }

    public int port() {
      return ((InetSocketAddress) channel.localAddress()).getPort();
    }

    @Override
    public void close() {
      if (channel.isOpen()) {
        channel.close().awaitUninterruptibly();
      }
    }
  }

  /**
   * Starts the threads.
   *
   * @param tls for every link over TCP; all nodes must have it, or none
   * @param timeout how long a peer may be silent before it counts as dead
   */
  public Network(ClusterSecret secret, Optional<Tls> tls, Duration timeout, int threads) {
    this.secret = secret;
    serverTls = tls.map(Tls::server);
    clientTls = tls.map(Tls::client);
    this.timeout = timeout;
    loops =
        new MultiThreadIoEventLoopGroup(
            threads, new DefaultThreadFactory("network", true), NioIoHandler.newFactory());
  }

  public Duration timeout() {
    return timeout;
  }

  /** Takes links at an address. Each gets its listener once it has proven the secret. */
  public Server listen(
      SocketAddress address, Purpose purpose, Function<Link, Link.Listener> listeners) {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(
                address instanceof UnixDomainSocketAddress
                    ? NioServerDomainSocketChannel.class
                    : NioServerSocketChannel.class)
            .childHandler(initializer(channel -> accept(channel, purpose, listeners)))
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw SqlError.of(
          SqlState.SYSTEM_ERROR,
          "could not listen on %s: %s",
          address,
          Link.describe(bound.cause()));
    }
    return new Server(bound.channel());
  }

  private void accept(Channel channel, Purpose purpose, Function<Link, Link.Listener> listeners) {
    Link link = new Link(channel.eventLoop(), String.valueOf(channel.remoteAddress()), timeout);
    link.watch();
    Runnable proven =
        () -> {
          link.listen(listeners.apply(link));
          link.open();
        };
    prepare(channel, serverTls, new Handshake(secret, purpose, false, proven));
    link.adopt(channel);
  }

  /** Starts to connect over TCP. Messages wait until the link opens. */
  public Link connect(Endpoint peer, Purpose purpose, Function<Link, Link.Listener> listener) {
    return connect(peer.toString(), peer::resolve, purpose, listener);
  }

  /** Starts to connect to a Unix socket. */
  public Link connect(Path socket, Purpose purpose, Function<Link, Link.Listener> listener) {
    return connect(socket.toString(), () -> UnixDomainSocketAddress.of(socket), purpose, listener);
  }

  private Link connect(
      String peer,
      Supplier<SocketAddress> address,
      Purpose purpose,
      Function<Link, Link.Listener> listener) {
    if (loops.isShuttingDown()) {
      throw SqlError.of(SqlState.ADMIN_SHUTDOWN, "this node is shutting down");
    }
    Link link = new Link(loops.next(), peer, timeout);
    link.listen(listener.apply(link));
    link.loop().execute(link::watch);
    // A name's look-up blocks, which on a loop would silence its other links.
    Thread.startVirtualThread(() -> dial(link, address.get(), purpose));
    return link;
  }

  private void dial(Link link, SocketAddress address, Purpose purpose) {
    if (address instanceof InetSocketAddress remote && remote.isUnresolved()) {
      link.close("its host is unknown");
      return;
    }
    Consumer<Channel> setUp =
        channel -> {
          prepare(channel, clientTls, new Handshake(secret, purpose, true, link::open));
          link.adopt(channel);
        };
    new Bootstrap()
        .group(link.loop())
        .channel(
            address instanceof UnixDomainSocketAddress
                ? NioDomainSocketChannel.class
                : NioSocketChannel.class)
        .handler(initializer(setUp))
        .connect(address)
        .addListener(
            connected -> {
              if (!connected.isSuccess()) {
                link.shut(Link.describe(connected.cause()));
              }
            });
  }

  private static void prepare(Channel channel, Optional<SslContext> tls, Handshake handshake) {
    channel
        .config()
        .setAllocator(BUFFERS)
        .setWriteBufferWaterMark(UNSENT_BYTES)
        .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(64, 2048, MAX_READ_BYTES));
    if (channel instanceof NioSocketChannel) {
      channel.config().setOption(ChannelOption.TCP_NODELAY, true);
      tls.ifPresent(context -> channel.pipeline().addLast(context.newHandler(BUFFERS)));
    }
    channel.pipeline().addLast(handshake);
  }

  private static ChannelInitializer<Channel> initializer(Consumer<Channel> setUp) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        setUp.accept(channel);
      }
    };
  }

  /** Closes every link and server. */
  @Override
  public void close() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
