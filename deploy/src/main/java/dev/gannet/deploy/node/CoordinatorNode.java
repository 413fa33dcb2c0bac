package dev.gannet.deploy.node;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.Coordinator;
import dev.gannet.coordinator.Listeners;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.executor.Executor;
import dev.gannet.executor.ExecutorConfig;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.cluster.Roster;
import dev.gannet.metadata.cluster.StoredRoster;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.membership.Node;
import dev.gannet.resources.membership.NodeRole;
import dev.gannet.resources.membership.Registration;
import dev.gannet.resources.scaling.Provisioner;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A coordinator with its own executor and its part in the resource manager. */
public final class CoordinatorNode implements RunningNode {
  private static final int CORES_PER_LOCAL_THREAD = 4;

  /** What a process has opened for its coordinator. */
  public record Stores(MetadataService metadata, ObjectStore objects, Roster roster) {}

  private final Parts parts;
  private final NodeId id;
  private final InetAddress address;
  private final Coordinator coordinator;
  private final Registration registration;

  /**
   * Returns once clients can connect.
   *
   * @param parts it adds its own, and closes all of them when it is closed
   * @param localMemoryBytes for its own executor
   */
  public CoordinatorNode(
      Parts parts,
      Transport transport,
      String name,
      Listeners listeners,
      Stores stores,
      Provisioner provisioner,
      long localMemoryBytes) {
    this.parts = parts;
    address = listeners.address();
    id = transport.ids().apply(name);
    NodeId local = transport.ids().apply(name + "-local");
    Rpc rpc = transport.rpc();
    MetadataService metadata = stores.metadata();
    parts.onClose(() -> List.of(id, local).forEach(rpc::withdraw));
    int threads = Math.ceilDiv(Runtime.getRuntime().availableProcessors(), CORES_PER_LOCAL_THREAD);
    parts.add(
        new Executor(
            local,
            new ExecutorConfig(threads, localMemoryBytes),
            stores.objects(),
            transport.bus(),
            rpc));
    ResourceManager resources =
        parts.add(
            new ResourceManager(
                id,
                local,
                metadata.clusterId(),
                rpc,
                stores.roster(),
                metadata::begin,
                provisioner));
    coordinator =
        parts.add(new Coordinator(listeners, metadata, rpc, transport.bus(), resources, id, local));
    coordinator.warmUp();
    String clients =
        new Endpoint(
                id.control() == null ? address.getHostAddress() : id.control().host(),
                coordinator.port())
            .toString();
    registration =
        parts.add(
            new Registration(
                rpc,
                Node.of(id, NodeRole.COORDINATOR, transport.host(), clients),
                Optional.of(metadata.clusterId()),
                List.of(id)));
  }

  /**
   * Starts the coordinator of a process of its own.
   *
   * @param supervisor where a provisioner takes orders, if the cluster has one
   * @param count how many coordinators the cluster is to have from now on
   */
  public static CoordinatorNode startProcess(
      NetworkConfig network,
      WarehouseConfig config,
      Optional<String> name,
      Optional<Endpoint> supervisor,
      OptionalInt count,
      Parts parts) {
    ObjectStore store = parts.add(config.store().open());
    KeyValueStore keyValues = parts.add(config.metadata().open());
    MetadataService metadata =
        parts.add(MetadataService.open(keyValues, store, InstantSource.system()));
    Roster roster = new StoredRoster(keyValues, metadata::epoch);
    FirstSteps.take(metadata, config);
    count.ifPresent(roster::wantCoordinators);
    Transport transport = Transport.attach(network, parts);
    Provisioner provisioner =
        supervisor
            .map(at -> transport.rpc().client(NodeId.at(at), Provisioner.class))
            .orElse(Provisioner.NONE);
    String own =
        name.orElseGet(() -> "coordinator-" + requireNonNull(transport.ids().apply("").control()));
    return new CoordinatorNode(
        parts,
        transport,
        own,
        config.listeners(),
        new Stores(metadata, store, roster),
        provisioner,
        config.executorMemoryBytes() / 2);
  }

  public NodeId id() {
    return id;
  }

  /** Where it takes SQL clients, with the port that it got if it asked for any. */
  public InetSocketAddress address() {
    return new InetSocketAddress(address, coordinator.port());
  }

  public int httpPort() {
    return coordinator.httpPort();
  }

  @Override
  public void drain(Duration limit) {
    registration.update(Node::draining);
    coordinator.drain(limit);
  }

  @Override
  public void close() {
    parts.close();
  }
}
