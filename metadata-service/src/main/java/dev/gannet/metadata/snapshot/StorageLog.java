package dev.gannet.metadata.snapshot;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.TableContents;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.Checkpoint;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Gives a storage's files at a version: the newest state that this process has seen, or else a
 * checkpoint, plus the log since.
 */
public final class StorageLog {
  /** The most column statistics, each with its sketch, to keep for all storages together. */
  private static final long MAX_CACHED_STATISTICS = 500_000;

  /** Beyond so many changes, a checkpoint is the shorter way. */
  private static final int MAX_CATCH_UP = 4 * Checkpointer.INTERVAL;

  private final KeyValueStore store;
  private final Payloads payloads;
  private final Checkpointer checkpointer;
  private final Cache<Long, TableContents> newest =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_STATISTICS)
          .weigher((Long _, TableContents contents) -> weight(contents.files()))
          .executor(Runnable::run)
          .build();

  public StorageLog(KeyValueStore store, Payloads payloads, Checkpointer checkpointer) {
    this.store = store;
    this.payloads = payloads;
    this.checkpointer = checkpointer;
  }

  private static int weight(List<StoredFile> files) {
    return files.isEmpty() ? 1 : files.size() * (1 + files.getLast().data().statistics().size());
  }

  TableContents read(long storage, Version version) {
    TableContents contents =
        fromNewest(storage, version).orElseGet(() -> fromCheckpoint(storage, version));
    newest
        .asMap()
        .merge(
            storage,
            contents,
            (known, read) -> known.version().compareTo(read.version()) >= 0 ? known : read);
    return contents;
  }

  private Optional<TableContents> fromNewest(long storage, Version version) {
    TableContents known = newest.getIfPresent(storage);
    if (known == null || known.version().compareTo(version) > 0) {
      return Optional.empty();
    }
    List<Timeline.Entry> changes =
        KeySpace.LOG.timeline(storage).between(store, known.version(), version, MAX_CATCH_UP);
    return changes.size() < MAX_CATCH_UP ? Optional.of(apply(known, changes)) : Optional.empty();
  }

  private TableContents fromCheckpoint(long storage, Version version) {
    Checkpoint checkpoint = Checkpoint.at(store, storage, version);
    List<StoredFile> files =
        checkpoint.segments().stream()
            .flatMap(segment -> ChangeCodec.decode(payloads.load(segment.payload())).stream())
            .toList();
    List<Timeline.Entry> changes =
        KeySpace.LOG
            .timeline(storage)
            .between(store, checkpoint.version(), version, Integer.MAX_VALUE);
    if (changes.size() >= Checkpointer.INTERVAL) {
      // Writers that each stop after a few commits never make one themselves.
      checkpointer.request(storage);
    }
    return apply(new TableContents(checkpoint.version(), false, files), changes);
  }

  private TableContents apply(TableContents base, List<Timeline.Entry> changes) {
    if (changes.isEmpty()) {
      return base;
    }
    List<StoredFile> files = new ArrayList<>(base.files());
    for (Timeline.Entry change : changes) {
      files.addAll(ChangeCodec.decode(payloads.load(change.value())));
    }
    return new TableContents(
        changes.getLast().version(), false, Collections.unmodifiableList(files));
  }
}
