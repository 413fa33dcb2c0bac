package dev.gannet.deploy.testing;

import dev.gannet.coordinator.Listeners;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/** A whole warehouse in the test's own process, on a free loopback port. */
public final class TestServer implements AutoCloseable {
  private static final long CACHE_BYTES = 64L << 20;
  private static final long MEMORY_BYTES = 2L << 30;

  private final Path data;
  private final Standalone warehouse;

  private TestServer(Path data, int executors, Optional<String> password) {
    this(
        data,
        new StoreLocation.Directory(WarehouseConfig.defaultStore(data)),
        new MetadataLocation.Sqlite(WarehouseConfig.defaultMetadata(data)),
        Optional.empty(),
        executors,
        password);
  }

  private TestServer(
      Path data,
      StoreLocation store,
      MetadataLocation metadata,
      Optional<WarehouseConfig.DiskCache> cache,
      int executors,
      Optional<String> password) {
    this.data = data;
    warehouse =
        Standalone.start(
            new WarehouseConfig(
                data,
                store,
                metadata,
                cache,
                new Listeners(
                    InetAddress.getLoopbackAddress(), 0, 0, false, password, Optional.empty()),
                OptionalInt.of(executors),
                MEMORY_BYTES));
  }

  public static TestServer start(Path data, int executors) {
    return new TestServer(data, executors, Optional.empty());
  }

  public static TestServer start(Path data, int executors, String password) {
    return new TestServer(data, executors, Optional.of(password));
  }

  /** Starts on any stores, with a disk cache in {@code data}. */
  public static TestServer start(Path data, int executors, StoreLocation store, String metadata) {
    var cache = new WarehouseConfig.DiskCache(data.resolve("cache"), CACHE_BYTES);
    return new TestServer(
        data,
        store,
        MetadataLocation.parse(metadata),
        Optional.of(cache),
        executors,
        Optional.empty());
  }

  public static TestServer startWithoutCache(Path data, StoreLocation store, String metadata) {
    return new TestServer(
        data, store, MetadataLocation.parse(metadata), Optional.empty(), 1, Optional.empty());
  }

  public int port() {
    return warehouse.address().getPort();
  }

  public int httpPort() {
    return warehouse.httpPort();
  }

  /** A client with the superuser's token. */
  public Rest rest() throws IOException {
    return Rest.asAdmin(new InetSocketAddress(InetAddress.getLoopbackAddress(), httpPort()), data);
  }

  public Endpoint endpoint() {
    return new Endpoint(port(), "gannet");
  }

  @Override
  public void close() throws IOException {
    warehouse.close();
  }
}
