package dev.gannet.deploy.testing;

import dev.gannet.deploy.Warehouse;
import dev.gannet.deploy.WarehouseConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;

/** A whole warehouse in the test's own process, on a free loopback port. */
public final class TestServer implements AutoCloseable {
  private static final long MEMORY_BYTES = 2L << 30;

  private final Warehouse warehouse;

  private TestServer(Path data, int executors, Optional<String> password) {
    warehouse =
        Warehouse.start(
            new WarehouseConfig(
                WarehouseConfig.defaultStore(data),
                WarehouseConfig.defaultMetadata(data),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                password,
                executors,
                MEMORY_BYTES));
  }

  public static TestServer start(Path data, int executors) {
    return new TestServer(data, executors, Optional.empty());
  }

  public static TestServer start(Path data, int executors, String password) {
    return new TestServer(data, executors, Optional.of(password));
  }

  public int port() {
    return warehouse.address().getPort();
  }

  public Endpoint endpoint() {
    return new Endpoint(port(), "gannet");
  }

  @Override
  public void close() throws IOException {
    warehouse.close();
  }
}
