package dev.gannet.deploy;

import dev.gannet.cache.DiskTier;
import dev.gannet.coordinator.Listeners;
import dev.gannet.deploy.node.Parts;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StoreLocation;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a server process is given.
 *
 * @param data for the files of its own, such as the superuser's token
 * @param executors the size to give the default warehouse; otherwise it keeps the one it has
 * @param memoryBytes what the process may use, heap and all
 */
public record WarehouseConfig(
    Path data,
    StoreLocation store,
    MetadataLocation metadata,
    Optional<DiskCache> diskCache,
    Listeners listeners,
    OptionalInt executors,
    long memoryBytes) {
  /** The launcher gives the heap this share of the process's memory. */
  public static final double HEAP_SHARE_OF_MEMORY = 0.8;

  /** The rest of the heap is for planning, batches in flight and garbage. */
  private static final double EXECUTORS_SHARE_OF_HEAP = 0.7;

  /** The disk tier, which the executors of a process share. */
  public record DiskCache(Path directory, long limitBytes) {}

  public static Path defaultStore(Path data) {
    return data.resolve("store");
  }

  public static Path defaultMetadata(Path data) {
    return data.resolve("metadata.db");
  }

  public static Path adminToken(Path data) {
    return data.resolve("admin.token");
  }

  public static Path clusterSecret(Path data) {
    return data.resolve("cluster.secret");
  }

  /** What all executors of the process have for their caches and queries. */
  public long executorMemoryBytes() {
    double heap =
        Math.min((double) Runtime.getRuntime().maxMemory(), HEAP_SHARE_OF_MEMORY * memoryBytes);
    return (long) (EXECUTORS_SHARE_OF_HEAP * heap);
  }

  /** A store behind the disk tier, if there is to be one. */
  public ObjectStore cached(ObjectStore source, String clusterId, Parts parts) {
    return diskCache
        .flatMap(cache -> DiskTier.open(source, cache.directory(), cache.limitBytes(), clusterId))
        .<ObjectStore>map(parts::add)
        .orElse(source);
  }

  @Override
  public String toString() {
    return "warehouse in " + store + " on " + listeners;
  }
}
