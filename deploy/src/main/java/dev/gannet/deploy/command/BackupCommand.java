package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNull;

import dev.gannet.deploy.StartupException;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.backup.Backup;
import dev.gannet.metadata.backup.Transfer;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StoreLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "backup",
    sortOptions = false,
    description = "Copy a warehouse, which may be serving. Only what is new is copied.")
final class BackupCommand implements Callable<Integer> {
  /** How many objects are copied at once. */
  static final int THREADS = 8;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "URL",
      converter = Converters.Store.class,
      description = "Where backups are kept: a directory or s3://bucket/prefix.")
  @Nullable StoreLocation destination;

  @Option(
      names = "--keep",
      paramLabel = "N",
      description = "Afterwards, delete all but the last N backups (default: keep all).")
  int keep = Integer.MAX_VALUE;

  @Option(
      names = "--verify",
      description = "Read what earlier backups copied, and replace what is damaged.")
  boolean verify;

  @Mixin final StoreOptions stores = new StoreOptions();
  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    if (keep < 1) {
      throw new ParameterException(requireNonNull(spec).commandLine(), "--keep must be at least 1");
    }
    MetadataLocation location = stores.metadata(stores.data());
    // Opening the stores would otherwise make a new warehouse of them.
    if (location instanceof MetadataLocation.Sqlite(Path file) && !Files.exists(file)) {
      throw noWarehouse(location);
    }
    try (KeyValueStore store = location.open()) {
      if (!ClusterIdentity.exists(store)) {
        throw noWarehouse(location);
      }
      try (ObjectStore objects = stores.store(stores.data()).open();
          MetadataService metadata = MetadataService.open(store, objects, InstantSource.system());
          ObjectStore archive = requireNonNull(destination).open();
          ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
        System.out.println(
            "made "
                + describe(
                    metadata.backUp(archive, new Backup.Options(keep, verify, threads, () -> {}))));
      }
    }
    return ExitCode.OK;
  }

  static String describe(Backup.Result result) {
    Transfer.Totals totals = result.totals();
    return "backup %d of %s: copied %d of %d objects, %d of %d bytes"
        .formatted(
            result.index().number(),
            result.index().time(),
            totals.copiedObjects(),
            totals.objects(),
            totals.copiedBytes(),
            totals.bytes());
  }

  private static StartupException noWarehouse(MetadataLocation location) {
    return new StartupException(
        "there is no warehouse in \"%s\": check --data or --metadata".formatted(location));
  }
}
