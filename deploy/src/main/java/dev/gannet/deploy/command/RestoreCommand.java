package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNull;

import dev.gannet.deploy.StartupException;
import dev.gannet.metadata.backup.Archive;
import dev.gannet.metadata.backup.BackupIndex;
import dev.gannet.metadata.backup.Restore;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StoreLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "restore",
    sortOptions = false,
    description = "Fill new stores, of any kind, from a backup.")
final class RestoreCommand implements Callable<Integer> {
  @Option(
      names = "--from",
      required = true,
      paramLabel = "URL",
      converter = Converters.Store.class,
      description = "Where backups are kept: a directory or s3://bucket/prefix.")
  @Nullable StoreLocation source;

  @Option(
      names = "--backup",
      paramLabel = "N",
      description = "Which one to restore (default: the last).")
  @Nullable Long number;

  @Option(names = "--list", description = "Only list the backups.")
  boolean list;

  @Mixin final StoreOptions stores = new StoreOptions();

  @Override
  public Integer call() {
    if (source instanceof StoreLocation.Directory(Path directory)
        && !Files.isDirectory(directory)) {
      throw new StartupException(
          "there is no directory \"%s\" to restore from".formatted(directory));
    }
    try (ObjectStore place = requireNonNull(source).open()) {
      Archive archive = Archive.open(place);
      if (list) {
        archive
            .numbers()
            .forEach(each -> System.out.println(each + " " + archive.index(each).time()));
      } else {
        restore(archive, number == null ? archive.latest() : archive.index(number));
      }
    }
    return ExitCode.OK;
  }

  private void restore(Archive archive, BackupIndex index) {
    try (ObjectStore objects = stores.store(stores.data()).open();
        KeyValueStore store = stores.metadata(stores.data()).open();
        ExecutorService threads = Executors.newFixedThreadPool(BackupCommand.THREADS)) {
      System.out.println(
          "restored "
              + BackupCommand.describe(Restore.run(archive, index, store, objects, threads)));
    }
  }
}
