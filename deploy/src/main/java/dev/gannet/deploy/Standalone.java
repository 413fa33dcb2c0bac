package dev.gannet.deploy;

import com.google.common.io.Closer;
import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.InProcessBus;
import dev.gannet.cache.DiskTier;
import dev.gannet.coordinator.Coordinator;
import dev.gannet.core.control.InProcessRpc;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.executor.Executor;
import dev.gannet.executor.ExecutorConfig;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.resources.ResourceManager;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.Optional;

/** Every role in one process. */
public final class Standalone implements Closeable {
  /** The launcher gives the heap this share of the process's memory. */
  private static final double HEAP_SHARE_OF_MEMORY = 0.8;

  /** The rest of the heap is for planning, batches in flight and garbage. */
  private static final double EXECUTORS_SHARE_OF_HEAP = 0.7;

  /** The coordinator's own executor gets one part in this many of the executors' memory. */
  private static final int LOCAL_EXECUTOR_PARTS = 10;

  private final WarehouseConfig config;
  private final Closer roles = Closer.create();
  private final Rpc rpc = new InProcessRpc();
  private final ForwardBus bus = new InProcessBus();
  private final Coordinator coordinator;

  /** Returns once clients can connect. If it fails, it leaves nothing running. */
  public static Standalone start(WarehouseConfig config) {
    return new Standalone(config);
  }

  private Standalone(WarehouseConfig config) {
    this.config = config;
    try {
      coordinator = startRoles();
    } catch (RuntimeException e) {
      try {
        roles.close();
      } catch (IOException | RuntimeException suppressed) {
        e.addSuppressed(suppressed);
      }
      throw e;
    }
  }

  private Coordinator startRoles() {
    ObjectStore store = config.store().open();
    roles.register(store::close);
    KeyValueStore keyValues = config.metadata().open();
    roles.register(keyValues::close);
    MetadataService metadata = MetadataService.open(keyValues, store, InstantSource.system());
    roles.register(metadata::close);
    ObjectStore cached = withDiskTier(store, metadata.clusterId());

    int cores = Runtime.getRuntime().availableProcessors();
    long memory = executorMemoryBytes();
    long localMemory = memory / LOCAL_EXECUTOR_PARTS;
    NodeId local =
        startExecutor("local", new ExecutorConfig(Math.ceilDiv(cores, 4), localMemory), cached);
    ExecutorConfig each =
        new ExecutorConfig(
            Math.ceilDiv(cores, config.executors()), (memory - localMemory) / config.executors());
    ResourceManager resources = new ResourceManager();
    for (int i = 0; i < config.executors(); i++) {
      resources.join(startExecutor("executor-" + i, each, cached));
    }

    NodeId self = new NodeId("coordinator-" + metadata.epoch());
    Coordinator started =
        new Coordinator(
            config.address(), config.password(), metadata, rpc, bus, resources, self, local);
    roles.register(started::close);
    started.start();
    started.warmUp();
    return started;
  }

  private ObjectStore withDiskTier(ObjectStore store, String clusterId) {
    Optional<DiskTier> tier =
        config
            .diskCache()
            .flatMap(
                cache -> DiskTier.open(store, cache.directory(), cache.limitBytes(), clusterId));
    tier.ifPresent(opened -> roles.register(opened::close));
    return tier.isPresent() ? tier.get() : store;
  }

  private long executorMemoryBytes() {
    double heap =
        Math.min(
            (double) Runtime.getRuntime().maxMemory(), HEAP_SHARE_OF_MEMORY * config.memoryBytes());
    return (long) (EXECUTORS_SHARE_OF_HEAP * heap);
  }

  private NodeId startExecutor(String name, ExecutorConfig size, ObjectStore store) {
    NodeId id = new NodeId(name);
    Executor executor = new Executor(id, size, store, bus, rpc);
    roles.register(executor::close);
    return id;
  }

  /** Where it listens, with the port that it got if it asked for any. */
  public InetSocketAddress address() {
    return new InetSocketAddress(config.address().getAddress(), coordinator.port());
  }

  /** Stops the roles in the reverse of their starting order, so the stores outlive their users. */
  @Override
  public void close() throws IOException {
    roles.close();
  }
}
