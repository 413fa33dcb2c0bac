package dev.gannet.deploy;

import dev.gannet.deploy.node.CoordinatorNode;
import dev.gannet.deploy.node.ExecutorNode;
import dev.gannet.deploy.node.FirstSteps;
import dev.gannet.deploy.node.Parts;
import dev.gannet.deploy.node.RunningNode;
import dev.gannet.deploy.node.Transport;
import dev.gannet.executor.ExecutorConfig;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.cluster.LocalRoster;
import dev.gannet.metadata.cluster.Retries;
import dev.gannet.metadata.cluster.Roster;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.resources.membership.NodeRole;
import dev.gannet.resources.scaling.Fleet;
import dev.gannet.resources.scaling.Launcher;
import dev.gannet.resources.scaling.Provisioner;
import dev.gannet.resources.scaling.Supervisor;
import java.io.Closeable;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Every role in one process, which is also the provisioner: the nodes that it adds share its
 * memory.
 */
public final class Standalone implements Closeable {
  public static final int MAX_EXECUTORS = 256;

  /** The coordinators' own executors get one part in this many of the executors' memory. */
  private static final int LOCAL_EXECUTOR_PARTS = 10;

  private static final Duration DRAIN_LIMIT = Duration.ofMinutes(5);

  private final WarehouseConfig config;
  private final Parts parts;
  private final Transport transport;
  private final Roster roster = new LocalRoster();
  private final ObjectStore store;
  private final KeyValueStore keyValues;
  private final MetadataService metadata;
  private final ObjectStore cached;
  private final Set<ExecutorNode> executors = new HashSet<>();
  private final CompletableFuture<CoordinatorNode> first = new CompletableFuture<>();
  private volatile Provisioner supervisor = Provisioner.NONE;
  private volatile Fleet fleet;

  /** Returns once clients can connect. If it fails, it leaves nothing running. */
  public static Standalone start(WarehouseConfig config) {
    return start(config, Transport.inProcess());
  }

  /** Starts with another way for its roles to reach one another. */
  public static Standalone start(WarehouseConfig config, Transport transport) {
    return Parts.assemble(parts -> new Standalone(config, transport, parts));
  }

  private Standalone(WarehouseConfig config, Transport transport, Parts parts) {
    this.transport = transport;
    this.config = config;
    this.parts = parts;
    store = parts.add(config.store().open());
    keyValues = parts.add(config.metadata().open());
    metadata = parts.add(MetadataService.open(keyValues, store, InstantSource.system()));
    cached = config.cached(store, metadata.clusterId(), parts);
    FirstSteps.take(metadata, config);
    fleet =
        new Fleet(
            Roster.NO_TERM,
            1,
            Retries.commit(metadata::begin, Warehouse::all).stream()
                .collect(Collectors.toMap(Warehouse::name, Warehouse::wanted)));
    supervisor = parts.add(new Supervisor(this::launch, 0, MAX_EXECUTORS, fleet));
  }

  private void provide(Fleet next) {
    fleet = next;
    supervisor.provide(next);
  }

  private Launcher.Handle launch(Launcher.Slot slot) {
    return slot.role() == NodeRole.COORDINATOR ? launchCoordinator(slot) : launchExecutor(slot);
  }

  private Launcher.Handle launchCoordinator(Launcher.Slot slot) {
    CoordinatorNode node =
        Parts.assemble(
            own -> {
              // Each needs an epoch of its own, which numbers its queries.
              MetadataService service =
                  first.isDone()
                      ? own.add(MetadataService.open(keyValues, store, InstantSource.system()))
                      : metadata;
              return new CoordinatorNode(
                  own,
                  transport,
                  slot.name(),
                  config.listeners().shifted(slot.index()),
                  new CoordinatorNode.Stores(service, cached, roster),
                  this::provide,
                  localMemoryBytes());
            });
    first.complete(node);
    return new Resident(node, () -> {});
  }

  private Launcher.Handle launchExecutor(Launcher.Slot slot) {
    int siblings = Math.max(1, fleet.executors().getOrDefault(slot.warehouse(), 1));
    int threads = Math.ceilDiv(Runtime.getRuntime().availableProcessors(), siblings);
    ExecutorNode node =
        ExecutorNode.start(
            transport,
            new ExecutorNode.Identity(slot.name(), slot.warehouse(), metadata.clusterId()),
            new ExecutorConfig(threads, localMemoryBytes()),
            cached,
            List.of(first.join().id()));
    divideMemory(all -> all.add(node));
    return new Resident(node, () -> divideMemory(all -> all.remove(node)));
  }

  private long localMemoryBytes() {
    return config.executorMemoryBytes() / LOCAL_EXECUTOR_PARTS;
  }

  private void divideMemory(Consumer<Set<ExecutorNode>> change) {
    synchronized (executors) {
      change.accept(executors);
      executors.forEach(
          node ->
              node.resize((config.executorMemoryBytes() - localMemoryBytes()) / executors.size()));
    }
  }

  /** A node of this process. */
  private static final class Resident implements Launcher.Handle {
    private final RunningNode node;
    private final Runnable afterwards;
    private volatile boolean running = true;

    Resident(RunningNode node, Runnable afterwards) {
      this.node = node;
      this.afterwards = afterwards;
    }

    @Override
    public boolean isRunning() {
      return running;
    }

    @Override
    public void retire() {
      Thread.ofPlatform()
          .name("drain")
          .daemon()
          .start(
              () -> {
                node.drain(DRAIN_LIMIT);
                stop();
              });
    }

    @Override
    public void stop() {
      try (node) {
        afterwards.run();
      } finally {
        running = false;
      }
    }
  }

  /** Where it takes SQL clients, with the port that it got if it asked for any. */
  public InetSocketAddress address() {
    return first.join().address();
  }

  public int httpPort() {
    return first.join().httpPort();
  }

  /** Stops the roles in the reverse of their starting order, so the stores outlive their users. */
  @Override
  public void close() {
    parts.close();
  }
}
