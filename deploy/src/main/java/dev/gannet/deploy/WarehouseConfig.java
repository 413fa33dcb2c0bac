package dev.gannet.deploy;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How to run a warehouse in one process.
 *
 * @param store the directory of table files
 * @param metadata the SQLite file
 * @param address port 0 takes any free port
 * @param password the superuser's
 * @param memoryBytes what the process may use, heap and all
 */
public record WarehouseConfig(
    Path store,
    Path metadata,
    InetSocketAddress address,
    Optional<String> password,
    int executors,
    long memoryBytes) {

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
