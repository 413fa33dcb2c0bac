package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNullElse;

import com.sun.management.OperatingSystemMXBean;
import dev.gannet.coordinator.Listeners;
import dev.gannet.core.net.Tls;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.node.SecretFiles;
import dev.gannet.objectstore.StoreLocation;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that starts a warehouse. See {@link OptionDefaults}. */
final class ServerOptions implements OptionDefaults.Configurable {
  private static final long DEFAULT_CACHE_BYTES = 10L << 30;
  private static final int DEFAULT_PORT = 5480;
  private static final int DEFAULT_HTTP_PORT = 8480;
  private static final long MIN_MEMORY_BYTES = 256L << 20;

  /** The TPC-H generator holds 300 MB of text, in the server's heap. */
  private static final long MIN_GENERATOR_MEMORY_BYTES = 1L << 30;

  @Mixin final StoreOptions stores = new StoreOptions();

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = Converters.Port.class,
      description = "The SQL port; 0 takes a free one (default: 5480; for bench, 0).")
  @Nullable Integer port;

  @Option(
      names = "--http-port",
      paramLabel = "N",
      converter = Converters.Port.class,
      description =
          "The port of the REST API; 0 takes a free one (default: 8480, or a free one if that is"
              + " taken or --port is 0).")
  @Nullable Integer httpPort;

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      converter = Converters.Address.class,
      description =
          "The address to listen on (default: 127.0.0.1). Beyond loopback it needs"
              + " --password-file.")
  InetAddress listen = InetAddress.ofLiteral("127.0.0.1");

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file whose first line is the superuser's password.")
  @Nullable Path passwordFile;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description =
          "A PEM certificate chain. TLS is then offered to clients, and used between nodes.")
  @Nullable Path tlsCertificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "Its private key, as unencrypted PKCS #8 in PEM.")
  @Nullable Path tlsKey;

  @Option(
      names = "--executors",
      paramLabel = "N",
      converter = Converters.ExecutorCount.class,
      description =
          "How many executors the default warehouse has (default: as many as it had, at first 1;"
              + " for cluster, one for each host).")
  @Nullable Integer executors;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description =
          "Memory for the process, such as 8GB; cluster divides it among its processes (default:"
              + " half of the machine's or container's).")
  @Nullable Long memory;

  @Option(
      names = "--cache-dir",
      paramLabel = "DIR",
      description =
          "Where the disk cache is (default: cache in --data). There is one with S3, or if this or"
              + " --cache-size is given.")
  @Nullable Path cacheDir;

  @Option(
      names = "--cache-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The disk cache's limit; 0 turns it off (default: 10GB).")
  @Nullable Long cacheSize;

  @Option(
      names = "--spill-dir",
      paramLabel = "DIR",
      description = "Accepted and unused: no query spills to disk.")
  @Nullable Path spillDir;

  WarehouseConfig resolve() {
    return resolve(StoreOptions.DEFAULT_DATA, DEFAULT_PORT);
  }

  WarehouseConfig resolve(Path defaultData, int defaultPort) {
    if (passwordFile == null && !listen.isLoopbackAddress()) {
      throw new StartupException(
          "listening on %s needs a superuser password: give --password-file"
              .formatted(listen.getHostAddress()));
    }
    return resolve(
        defaultData,
        defaultPort,
        Optional.ofNullable(passwordFile).map(file -> SecretFiles.read(file, "password file")));
  }

  /** For a role that takes no clients. */
  WarehouseConfig resolveWithoutPassword() {
    return resolve(StoreOptions.DEFAULT_DATA, DEFAULT_PORT, Optional.empty());
  }

  private WarehouseConfig resolve(Path defaultData, int defaultPort, Optional<String> password) {
    Path directory = requireNonNullElse(stores.data, defaultData);
    StoreLocation objects = stores.store(directory);
    int sqlPort = requireNonNullElse(port, defaultPort);
    return new WarehouseConfig(
        directory,
        objects,
        stores.metadata(directory),
        diskCache(objects, directory),
        new Listeners(
            listen,
            sqlPort,
            requireNonNullElse(httpPort, sqlPort == 0 ? 0 : DEFAULT_HTTP_PORT),
            httpPort == null,
            password,
            tls()),
        executors == null ? OptionalInt.empty() : OptionalInt.of(executors),
        memoryBytes());
  }

  private Optional<Tls> tls() {
    if (tlsCertificate != null && tlsKey != null) {
      return Optional.of(new Tls(tlsCertificate, tlsKey));
    } else if (tlsCertificate != null || tlsKey != null) {
      throw new StartupException("--tls-cert and --tls-key must be given together");
    }
    return Optional.empty();
  }

  private Optional<WarehouseConfig.DiskCache> diskCache(StoreLocation objects, Path directory) {
    long limitBytes = requireNonNullElse(cacheSize, DEFAULT_CACHE_BYTES);
    boolean wanted = objects.isRemote() || cacheDir != null || cacheSize != null;
    return wanted && limitBytes > 0
        ? Optional.of(
            new WarehouseConfig.DiskCache(
                requireNonNullElse(cacheDir, directory.resolve("cache")), limitBytes))
        : Optional.empty();
  }

  long memoryBytes() {
    long machine =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    if (memory != null && (memory < MIN_MEMORY_BYTES || memory > machine)) {
      throw new StartupException(
          "--memory must be from %dMB to this machine's %dMB"
              .formatted(MIN_MEMORY_BYTES >> 20, machine >> 20));
    }
    return requireNonNullElse(memory, machine / 2);
  }

  void requireMemoryForGenerator() {
    if (memoryBytes() < MIN_GENERATOR_MEMORY_BYTES) {
      throw new StartupException(
          "generating TPC-H needs --memory of at least %dMB"
              .formatted(MIN_GENERATOR_MEMORY_BYTES >> 20));
    }
  }
}
