package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNullElse;

import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.StoreLocation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a warehouse's state is. See {@link OptionDefaults}. */
final class StoreOptions implements OptionDefaults.Configurable {
  static final Path DEFAULT_DATA = Path.of("gannet-data");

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

  Path data() {
    return requireNonNullElse(data, DEFAULT_DATA);
  }

  StoreLocation store(Path directory) {
    return requireNonNullElse(
        store, new StoreLocation.Directory(WarehouseConfig.defaultStore(directory)));
  }

  MetadataLocation metadata(Path directory) {
    return requireNonNullElse(
        metadata, new MetadataLocation.Sqlite(WarehouseConfig.defaultMetadata(directory)));
  }
}
