package dev.gannet.coordinator.rest;

import dev.gannet.coordinator.session.Session;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Listens for HTTP. The port is taken at once, but the web server, which takes a second to load,
 * starts only when the first client connects.
 */
public final class RestServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RestServer.class);
  private static final int BACKLOG = 1024;
  private static final int MAX_THREADS = 256;
  private static final int IDLE_THREADS = 4;

  /** It bounds the text of a statement. */
  private static final long MAX_BODY_BYTES = 16 << 20;

  private final ServerSocketChannel socket;
  private final Selector firstClient;
  private final int port;
  private @Nullable Javalin server;

  /** Takes an address, or throws a {@link SqlError} that says why it cannot. */
  public RestServer(InetSocketAddress address) {
    try {
      socket = ServerSocketChannel.open();
      firstClient = Selector.open();
    } catch (IOException e) {
      throw SqlError.from(e);
    }
    try {
      socket.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, BACKLOG);
      socket.configureBlocking(false).register(firstClient, SelectionKey.OP_ACCEPT);
    } catch (IOException e) {
      close();
      throw SqlError.of(
              SqlState.IO_ERROR,
              "could not listen for HTTP on %s:%d: %s",
              address.getHostString(),
              address.getPort(),
              e.getMessage())
          .causedBy(e);
    }
    port = socket.socket().getLocalPort();
  }

  public int port() {
    return port;
  }

  /**
   * Starts to answer.
   *
   * @param tls with it, the port takes HTTPS as well as HTTP
   */
  public void serve(RestServices services, Optional<SSLContext> tls) {
    Thread.ofPlatform()
        .name("gannet-http-start")
        .daemon()
        .start(() -> awaitFirstClient(services, tls));
  }

  private void awaitFirstClient(RestServices services, Optional<SSLContext> tls) {
    try {
      firstClient.select();
      firstClient.close();
      start(services, tls);
    } catch (ClosedSelectorException stopped) {
      LOG.debug("stopped before any HTTP client came", stopped);
    } catch (IOException | RuntimeException e) {
      LOG.error("could not start the REST API", e);
      close();
    }
  }

  private synchronized void start(RestServices services, Optional<SSLContext> tls) {
    if (!socket.isOpen()) {
      return;
    }
    server =
        Javalin.start(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.prefer405over404 = true;
              config.http.maxRequestSize = MAX_BODY_BYTES;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.jetty.threadPool = threads();
              config.jetty.addConnector((jetty, http) -> connector(jetty, http, tls));
              Routes.addTo(config.routes, services);
            });
  }

  private static ThreadPool threads() {
    ThreadFactory factory =
        Thread.ofPlatform()
            .name("gannet-http-", 0)
            .stackSize(Session.STACK_BYTES)
            .daemon()
            .factory();
    return new QueuedThreadPool(MAX_THREADS, IDLE_THREADS, 60_000, 0, null, null, factory);
  }

  private Connector connector(
      org.eclipse.jetty.server.Server jetty, HttpConfiguration http, Optional<SSLContext> tls) {
    http.setSendServerVersion(false);
    HttpConnectionFactory plain = new HttpConnectionFactory(http);
    List<ConnectionFactory> protocols = new ArrayList<>(List.of(plain));
    tls.ifPresent(
        context -> {
          SslContextFactory.Server secure = new SslContextFactory.Server();
          secure.setSslContext(context);
          http.addCustomizer(new SecureRequestCustomizer(false));
          protocols.addFirst(
              new DetectorConnectionFactory(new SslConnectionFactory(secure, plain.getProtocol())));
        });
    ServerConnector connector =
        new ServerConnector(jetty, 1, 1, protocols.toArray(ConnectionFactory[]::new));
    try {
      socket.configureBlocking(true);
      connector.open(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }

  @Override
  public synchronized void close() {
    if (server != null) {
      server.stop();
      server = null;
    }
    try (socket;
        firstClient) {
      firstClient.wakeup();
    } catch (IOException e) {
      LOG.warn("could not close the HTTP port", e);
    }
  }
}
