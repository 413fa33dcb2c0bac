package dev.gannet.deploy.node;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.executor.Executor;
import dev.gannet.executor.ExecutorConfig;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.resources.membership.MembershipCalls;
import dev.gannet.resources.membership.Node;
import dev.gannet.resources.membership.Registration;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An executor that is a member of a warehouse. */
public final class ExecutorNode implements RunningNode {
  private final Parts parts;
  private final Executor executor;
  private final Registration registration;

  private ExecutorNode(
      Parts parts,
      Transport transport,
      Identity identity,
      ExecutorConfig size,
      ObjectStore store,
      List<NodeId> seeds) {
    this.parts = parts;
    NodeId id = transport.ids().apply(identity.name());
    parts.onClose(() -> transport.rpc().withdraw(id));
    executor = parts.add(new Executor(id, size, store, transport.bus(), transport.rpc()));
    Node node =
        Node.executor(
            id, transport.host(), identity.warehouse(), size.threads(), size.memoryBytes());
    registration =
        parts.add(new Registration(transport.rpc(), node, Optional.of(identity.cluster()), seeds));
  }

  /**
   * Who an executor is.
   *
   * @param name decides which data it caches
   * @param cluster the id of the cluster whose store it has
   */
  public record Identity(String name, String warehouse, String cluster) {}

  public static ExecutorNode start(
      Transport transport,
      Identity identity,
      ExecutorConfig size,
      ObjectStore store,
      List<NodeId> seeds) {
    return Parts.assemble(
        parts -> new ExecutorNode(parts, transport, identity, size, store, seeds));
  }

  /**
   * Starts the executor of a process of its own, and waits until a coordinator has accepted it.
   *
   * @param name by default it is made from the host and the port
   */
  public static ExecutorNode startProcess(
      NetworkConfig network,
      WarehouseConfig config,
      Optional<String> name,
      String warehouse,
      int threads,
      List<NodeId> seeds,
      Parts parts) {
    Transport transport = Transport.attach(network, parts);
    String cluster = askCluster(transport.rpc(), seeds);
    ObjectStore store = parts.add(config.store().open());
    ClusterIdentity.requireStoreOf(cluster, store);
    String own =
        name.orElseGet(() -> "executor-" + requireNonNull(transport.ids().apply("").control()));
    ExecutorConfig size = new ExecutorConfig(threads, config.executorMemoryBytes());
    ExecutorNode node =
        parts.add(
            start(
                transport,
                new Identity(own, warehouse, cluster),
                size,
                config.cached(store, cluster, parts),
                seeds));
    node.registration.accepted().join();
    return node;
  }

  private static String askCluster(Rpc rpc, List<NodeId> seeds) {
    return Seeds.await(rpc, seeds, MembershipCalls::cluster);
  }

  /** Changes its share of the process's memory. */
  public void resize(long memoryBytes) {
    executor.resize(memoryBytes);
    registration.update(node -> node.withMemory(memoryBytes));
  }

  @Override
  public void drain(Duration limit) {
    registration.drain(limit);
  }

  @Override
  public void close() {
    parts.close();
  }
}
