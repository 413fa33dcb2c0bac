package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNullElse;

import com.sun.management.OperatingSystemMXBean;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.StoreLocation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that starts a warehouse. See {@link OptionDefaults}. */
final class ServerOptions {
  static final Path DEFAULT_DATA = Path.of("gannet-data");
  private static final long DEFAULT_CACHE_BYTES = 10L << 30;
  private static final int DEFAULT_PORT = 5480;
  private static final long MIN_MEMORY_BYTES = 256L << 20;

  /** The TPC-H generator holds 300 MB of text, in the server's heap. */
  private static final long MIN_GENERATOR_MEMORY_BYTES = 1L << 30;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "A file of lines like 'memory = 8GB'. Options such as --http-port are also variables such"
              + " as GANNET_HTTP_PORT, which take precedence over the file.")
  @Nullable Path config;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where data is kept (default: gannet-data; for bench, a temporary directory).")
  @Nullable Path data;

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
      description = "Reserved for the REST API; nothing listens on it yet.")
  int httpPort;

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
      names = "--executors",
      paramLabel = "N",
      converter = Converters.ExecutorCount.class,
      description = "How many executors share the cores and memory (default: 1).")
  @Nullable Integer executors;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description =
          "Memory for the process, such as 8GB (default: half of the machine's or container's).")
  @Nullable Long memory;

  @Option(
      names = "--store",
      paramLabel = "URL",
      converter = Converters.Store.class,
      description =
          "Where table files are: a directory or s3://bucket/prefix (default: store in --data).")
  @Nullable StoreLocation store;

  @Option(
      names = "--metadata",
      paramLabel = "URL",
      converter = Converters.Metadata.class,
      description =
          "Where metadata is: a SQLite file, fdb:CLUSTER_FILE or jdbc:postgresql://... (default:"
              + " metadata.db in --data).")
  @Nullable MetadataLocation metadata;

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

  WarehouseConfig resolve() {
    return resolve(DEFAULT_DATA, DEFAULT_PORT);
  }

  WarehouseConfig resolve(Path defaultData, int defaultPort) {
    if (passwordFile == null && !listen.isLoopbackAddress()) {
      throw new StartupException(
          "listening on %s needs a superuser password: give --password-file"
              .formatted(listen.getHostAddress()));
    }
    Path directory = requireNonNullElse(data, defaultData);
    StoreLocation objects =
        requireNonNullElse(
            store, new StoreLocation.Directory(WarehouseConfig.defaultStore(directory)));
    return new WarehouseConfig(
        objects,
        requireNonNullElse(
            metadata, new MetadataLocation.Sqlite(WarehouseConfig.defaultMetadata(directory))),
        diskCache(objects, directory),
        new InetSocketAddress(listen, requireNonNullElse(port, defaultPort)),
        Optional.ofNullable(passwordFile).map(ServerOptions::readPassword),
        requireNonNullElse(executors, 1),
        memoryBytes());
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

  private static String readPassword(Path file) {
    try {
      return Files.readString(file)
          .lines()
          .findFirst()
          .filter(line -> !line.isEmpty())
          .orElseThrow(
              () ->
                  new StartupException(
                      "the first line of password file \"%s\" is empty".formatted(file)));
    } catch (IOException e) {
      throw new StartupException("read password file \"" + file + "\"", e);
    }
  }
}
