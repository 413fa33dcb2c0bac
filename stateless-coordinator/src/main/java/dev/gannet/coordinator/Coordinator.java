package dev.gannet.coordinator;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.bus.ForwardBus;
import dev.gannet.coordinator.access.Accounts;
import dev.gannet.coordinator.access.RoleTables;
import dev.gannet.coordinator.calls.CallServer;
import dev.gannet.coordinator.cluster.ClusterTables;
import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.cluster.QueryLog;
import dev.gannet.coordinator.compaction.AutoCompaction;
import dev.gannet.coordinator.compaction.Compactor;
import dev.gannet.coordinator.connection.Server;
import dev.gannet.coordinator.dispatch.Dispatcher;
import dev.gannet.coordinator.pgcatalog.PgCatalog;
import dev.gannet.coordinator.rest.RestServer;
import dev.gannet.coordinator.rest.RestServices;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.statement.PlanCache;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.coordinator.statement.WarmUp;
import dev.gannet.coordinator.system.CacheTable;
import dev.gannet.coordinator.system.FilesTable;
import dev.gannet.coordinator.system.HistoryTable;
import dev.gannet.coordinator.system.LocksTable;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.coordinator.system.SystemTables;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.Tls;
import dev.gannet.metadata.MetadataService;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.membership.NodeRole;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server that PostgreSQL and HTTP clients connect to. */
public final class Coordinator implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);

  private final MetadataService metadata;
  private final Server server;
  private final RestServer http;
  private final AutoCompaction compaction;
  private volatile boolean draining;
  private @Nullable Thread warming;

  /**
   * Starts to listen, or throws a {@link SqlError} that says why it cannot. It closes none of what
   * it is given.
   *
   * @param localExecutor runs queries that read no table, and final merges
   */
  public Coordinator(
      Listeners listeners,
      MetadataService metadata,
      Rpc rpc,
      ForwardBus bus,
      ResourceManager resources,
      NodeId self,
      NodeId localExecutor) {
    this.metadata = metadata;
    SecureRandom random = new SecureRandom();
    Accounts accounts =
        new Accounts(
            metadata::begin, listeners.address(), listeners.password(), Clock.systemUTC(), random);
    Sessions sessions = new Sessions(metadata::begin, Clock.systemUTC(), random, resources.seat());
    QueryLog queries = new QueryLog(metadata.epoch());
    Peers peers = new Peers(self, rpc, resources.membership(), sessions, queries);
    Dispatcher dispatcher =
        new Dispatcher(rpc, bus, self, localExecutor, metadata.epoch(), resources.membership());
    Services services =
        new Services(
            sessions,
            new PlanCache(),
            dispatcher,
            new Compactor(metadata::begin, dispatcher),
            metadata.collector(),
            resources,
            systemTables(rpc, resources, peers),
            CallServer.serve(rpc, self),
            peers,
            metadata::locks,
            queries);
    Optional<SslContext> tls = listeners.tls().map(Tls::server);
    server =
        new Server(
            new InetSocketAddress(listeners.address(), listeners.port()), tls, accounts, services);
    try {
      http = listenForHttp(listeners);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
    compaction =
        new AutoCompaction(
            metadata, services.compactor(), resources::backgroundGrants, Clock.systemUTC());
    http.serve(
        new RestServices(services, accounts, metadata::begin, () -> !draining),
        tls.map(context -> ((JdkSslContext) context).context()));
  }

  private SystemTables systemTables(Rpc rpc, ResourceManager resources, Peers peers) {
    List<SystemTable<?>> tables =
        new ArrayList<>(ClusterTables.of(resources, peers, metadata::locks));
    tables.addAll(RoleTables.all());
    tables.add(FilesTable.of());
    tables.add(HistoryTable.of());
    tables.addAll(PgCatalog.tables());
    tables.add(LocksTable.of(metadata::locks));
    tables.add(CacheTable.of(rpc, () -> resources.membership().alive(NodeRole.EXECUTOR)));
    return new SystemTables(tables);
  }

  private static RestServer listenForHttp(Listeners listeners) {
    try {
      return new RestServer(new InetSocketAddress(listeners.address(), listeners.httpPort()));
    } catch (SqlError e) {
      if (!listeners.httpPortIsDefault()) {
        throw e;
      }
      RestServer elsewhere = new RestServer(new InetSocketAddress(listeners.address(), 0));
      LOG.warn("{}; using port {}", e.getMessage(), elsewhere.port());
      return elsewhere;
    }
  }

  /**
   * Plans some queries in the background, so that the first client does not wait for the planner's
   * classes to load.
   */
  public synchronized void warmUp() {
    warming =
        Thread.ofPlatform().name("gannet-warm-up").daemon().start(new WarmUp(metadata::begin));
  }

  public int port() {
    return server.port();
  }

  public int httpPort() {
    return http.port();
  }

  /** Takes no more sessions, and waits for those that it has to finish their work. */
  public void drain(Duration limit) {
    draining = true;
    server.drain(limit);
  }

  /** Stops listening and ends every session, rolling back its transaction. */
  @Override
  public synchronized void close() {
    server.close();
    http.close();
    compaction.close();
    if (warming != null) {
      // It reads the metadata store, which the caller may close next.
      Uninterruptibles.joinUninterruptibly(warming);
    }
  }
}
