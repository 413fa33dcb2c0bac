package dev.gannet.coordinator;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.bus.ForwardBus;
import dev.gannet.coordinator.calls.CallServer;
import dev.gannet.coordinator.compaction.AutoCompaction;
import dev.gannet.coordinator.compaction.Compactor;
import dev.gannet.coordinator.connection.Server;
import dev.gannet.coordinator.dispatch.Dispatcher;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.statement.PlanCache;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.coordinator.statement.Statements;
import dev.gannet.coordinator.statement.WarmUp;
import dev.gannet.coordinator.system.CacheTable;
import dev.gannet.coordinator.system.FilesTable;
import dev.gannet.coordinator.system.LocksTable;
import dev.gannet.coordinator.system.SystemTables;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.MetadataService;
import dev.gannet.pgwire.login.Credential;
import dev.gannet.pgwire.login.ScramPassword;
import dev.gannet.resources.ResourceManager;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server that PostgreSQL clients connect to. */
public final class Coordinator implements AutoCloseable {
  private final InetSocketAddress address;
  private final Credential credential;
  private final MetadataService metadata;
  private final Sessions sessions;
  private final Services services;
  private @Nullable Server server;
  private @Nullable AutoCompaction compaction;
  private @Nullable Thread warming;

  /**
   * Wires a coordinator. It closes none of what it is given.
   *
   * @param address port 0 takes any free port
   * @param password the superuser's, without which the address must be a loopback address
   * @param localExecutor runs queries that read no table, and final merges
   */
  public Coordinator(
      InetSocketAddress address,
      Optional<String> password,
      MetadataService metadata,
      Rpc rpc,
      ForwardBus bus,
      ResourceManager resources,
      NodeId self,
      NodeId localExecutor) {
    SecureRandom random = new SecureRandom();
    this.address = address;
    this.metadata = metadata;
    credential = credential(address, password, random);
    sessions = new Sessions(metadata::begin, Clock.systemUTC(), random);
    Dispatcher dispatcher = new Dispatcher(rpc, bus, self, localExecutor, metadata.epoch());
    services =
        new Services(
            sessions,
            new PlanCache(),
            dispatcher,
            new Compactor(metadata::begin, dispatcher),
            resources,
            new SystemTables(
                List.of(
                    FilesTable.of(),
                    LocksTable.of(metadata::locks),
                    CacheTable.of(rpc, resources::executors))),
            CallServer.serve(rpc, self));
  }

  /** Starts to listen, or throws a {@link SqlError} that says why it cannot. */
  public synchronized void start() {
    if (server != null) {
      throw new IllegalStateException("the coordinator has already started");
    }
    server =
        new Server(
            address,
            credential,
            sessions,
            (session, copy) -> new Statements(services, session, copy));
    compaction =
        new AutoCompaction(metadata, services.compactor(), services::resources, Clock.systemUTC());
  }

  /**
   * Plans some queries in the background, so that the first client does not wait for the planner's
   * classes to load.
   */
  public synchronized void warmUp() {
    warming =
        Thread.ofPlatform().name("gannet-warm-up").daemon().start(new WarmUp(metadata::begin));
  }

  public synchronized int port() {
    if (server == null) {
      throw new IllegalStateException("the coordinator has not started");
    }
    return server.port();
  }

  /** Stops listening and ends every session, rolling back its transaction. */
  @Override
  public synchronized void close() {
    if (server != null) {
      server.close();
      server = null;
    }
    if (compaction != null) {
      compaction.close();
    }
    if (warming != null) {
      // It reads the metadata store, which the caller may close next.
      Uninterruptibles.joinUninterruptibly(warming);
    }
  }

  private static Credential credential(
      InetSocketAddress address, Optional<String> password, SecureRandom random) {
    if (password.isPresent()) {
      if (password.get().isEmpty()) {
        throw SqlError.of(SqlState.CONFIG_FILE_ERROR, "the password is empty");
      }
      return new ScramPassword(password.get(), random);
    }
    if (address.isUnresolved() || !address.getAddress().isLoopbackAddress()) {
      throw SqlError.of(
              SqlState.CONFIG_FILE_ERROR,
              "listening on %s needs a password, because it is not a loopback address",
              address.getHostString())
          .hint("Give the superuser one with --password-file.");
    }
    return new Credential.Trusted();
  }
}
