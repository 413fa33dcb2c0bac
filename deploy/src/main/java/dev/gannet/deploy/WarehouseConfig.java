package dev.gannet.deploy;

import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.StoreLocation;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How to run a warehouse in one process.
 *
 * @param address port 0 takes any free port
 * @param password the superuser's
 * @param memoryBytes what the process may use, heap and all
 */
public record WarehouseConfig(
    StoreLocation store,
    MetadataLocation metadata,
    Optional<DiskCache> diskCache,
    InetSocketAddress address,
    Optional<String> password,
    int executors,
    long memoryBytes) {

  /** The disk tier, which the executors share. */
  public record DiskCache(Path directory, long limitBytes) {}

  public static Path defaultStore(Path data) {
    return data.resolve("store");
  }

  public static Path defaultMetadata(Path data) {
    return data.resolve("metadata.db");
  }

  @Override
  public String toString() {
    return "warehouse in " + store + " on " + address;
  }
}
