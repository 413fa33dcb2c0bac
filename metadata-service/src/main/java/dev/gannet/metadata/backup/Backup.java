package dev.gannet.metadata.backup;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.collect.Inventory;
import dev.gannet.metadata.collect.Turn;
import dev.gannet.metadata.kv.Pages;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.StoredObject;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.transaction.TransactionServices;
import dev.gannet.objectstore.ObjectStore;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

/** Adds a backup to an archive. Clients carry on meanwhile; only the collector waits. */
public final class Backup {
  /** What belongs to the running processes, and not to the data. */
  private static final Set<KeySpace> LEFT_OUT =
      EnumSet.of(
          KeySpace.CLUSTER,
          KeySpace.COMMIT,
          KeySpace.EPOCH,
          KeySpace.HEARTBEAT,
          KeySpace.COORDINATOR,
          KeySpace.MANAGER,
          KeySpace.LOCK,
          KeySpace.TURN,
          KeySpace.NEXT_COLLECTION);

  /**
   * How to back up.
   *
   * @param keep how many backups the archive holds afterwards, at most
   * @param verify whether to read what earlier backups copied, and replace what is damaged
   * @param threads copy objects
   * @param checkInterrupts throws if the wait for a collection must end
   */
  public record Options(int keep, boolean verify, Executor threads, Runnable checkInterrupts) {}

  /** A backup, and the objects that making or restoring it took. */
  public record Result(BackupIndex index, Transfer.Totals totals) {}

  private final TransactionServices services;
  private final Archive archive;
  private final Options options;
  private final Map<String, Long> chunks;

  private Backup(TransactionServices services, Archive archive, Options options) {
    this.services = services;
    this.archive = archive;
    this.options = options;
    chunks = Blobs.sizes(archive.store(), Archive.CHUNKS);
  }

  /** If it fails, the earlier backups are as they were, and the next reuses what it copied. */
  public static Result run(
      TransactionServices services,
      ClusterIdentity identity,
      ObjectStore destination,
      Options options) {
    Archive archive = Archive.openFor(identity, destination);
    try (Turn turn = Turn.await(services.epoch(), Turn.Purpose.BACKUP, options.checkInterrupts())) {
      Backup backup = new Backup(services, archive, options);
      Result result;
      try {
        result = backup.copy();
      } finally {
        // If the turn was lost, that is the cause of whatever went missing.
        turn.flush();
      }
      archive.publish(result.index());
      backup.deleteOld(turn);
      return result;
    }
  }

  private Result copy() {
    Instant time = services.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    Version version = services.snapshots().take().version();
    List<String> pairs =
        Chunker.cut(
            Stream.of(KeySpace.values())
                .filter(space -> !LEFT_OUT.contains(space))
                .flatMap(space -> pairs(space, version)),
            this::save);
    // After the pairs, because checkpoints of old versions are still being added.
    SortedMap<String, StoredObject> objects = new TreeMap<>();
    new Inventory(services, version, version)
        .forEachObject(object -> objects.put(object.key(), object));
    Transfer.Totals totals =
        new Transfer(
                new Transfer.Side(services.objects(), ""),
                new Transfer.Side(archive.store(), Archive.OBJECTS))
            .copy(objects.values(), options.verify(), options.threads());
    long number = archive.numbers().stream().max(Long::compare).orElse(0L) + 1;
    return new Result(
        new BackupIndex(
            number,
            time,
            version,
            pairs,
            Chunker.cut(objects.values().stream().map(Archive::record), this::save)),
        totals);
  }

  /**
   * Timelines as of the version. Other keys are counters and the like, for which a later value
   * serves as well.
   */
  private Stream<Tuple> pairs(KeySpace space, Version version) {
    return Pages.of(services.epoch().store(), Range.startsWith(space.key()))
        .filter(
            pair -> {
              Tuple key = Tuple.fromBytes(pair.getKey());
              return !(key.get(key.size() - 1) instanceof Versionstamp)
                  || !Timeline.versionAtEnd(key).isAfter(version);
            })
        .map(pair -> Tuple.from(pair.getKey(), pair.getValue()));
  }

  private String save(byte[] content) {
    String key = Archive.chunkKey(content);
    ObjectStore store = archive.store();
    Long bytesThere = chunks.put(key, (long) content.length);
    if (bytesThere != null) {
      if (bytesThere == content.length
          && (!options.verify()
              || Arrays.equals(Blobs.await(store.read(key, 0, content.length)), content))) {
        return key;
      }
      Blobs.await(store.delete(key));
    }
    Blobs.writeIfAbsent(store, key, content);
    return key;
  }

  /** Indexes go first, so a backup that is listed is whole. */
  private void deleteOld(Turn turn) {
    List<Long> numbers = archive.numbers();
    int excess = numbers.size() - options.keep();
    if (excess > 0) {
      Set<String> unused = new TreeSet<>(chunks.keySet());
      unused.addAll(Blobs.sizes(archive.store(), Archive.OBJECTS).keySet());
      for (long number : numbers.subList(excess, numbers.size())) {
        BackupIndex index = archive.index(number);
        Stream.of(
                index.pairs().stream(),
                index.objects().stream(),
                archive.objects(index).stream().map(object -> Archive.OBJECTS + object.key()))
            .flatMap(Function.identity())
            .forEach(unused::remove);
      }
      // Had the turn been lost, the listing could hold the objects of a backup that is under way.
      turn.flush();
      numbers.subList(0, excess).forEach(archive::deleteIndex);
      Blobs.delete(archive.store(), unused);
    }
    Blobs.await(archive.store().discardUploads(_ -> true));
  }
}
