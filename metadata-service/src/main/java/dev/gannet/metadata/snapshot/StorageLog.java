package dev.gannet.metadata.snapshot;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.Checkpoint;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.StorageMark;
import dev.gannet.metadata.layout.Timeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives a storage's files at a version: a recent state that this process has seen, or else a
 * checkpoint, plus the log since.
 */
public final class StorageLog {
  /** The most column statistics, each with its sketch, to keep for all storages together. */
  private static final long MAX_CACHED_STATISTICS = 2_000_000;

  /** Concurrent statements have slightly different snapshots, so one state would not serve all. */
  private static final int MAX_RECENT_STATES = 16;

  /** The files that a storage's older states may list together. */
  private static final int MAX_OLDER_FILES = 50_000;

  /** Beyond so many changes, a checkpoint is the shorter way. */
  private static final int MAX_CATCH_UP = 16 * Checkpointer.INTERVAL;

  private final KeyValueStore store;
  private final Payloads payloads;
  private final Checkpointer checkpointer;

  /** Each storage's states, newest first. They share their files. */
  private final Cache<Long, List<StorageState>> recent =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_STATISTICS)
          .weigher(
              (Long _, List<StorageState> states) -> weight(states.getFirst().files().values()))
          .executor(Runnable::run)
          .build();

  public StorageLog(KeyValueStore store, Payloads payloads, Checkpointer checkpointer) {
    this.store = store;
    this.payloads = payloads;
    this.checkpointer = checkpointer;
  }

  private static int weight(Collection<StoredFile> files) {
    long columns = files.isEmpty() ? 0 : files.iterator().next().data().statistics().size();
    // One huge table may take all the room, but must not be read anew by each statement.
    return (int) Math.min(MAX_CACHED_STATISTICS / 2, 1 + files.size() * (1 + columns));
  }

  StorageState read(long storage, Version version) {
    StorageState state =
        fromRecent(storage, version).orElseGet(() -> fromCheckpoint(storage, version));
    recent.asMap().merge(storage, List.of(state), (known, _) -> with(known, state));
    return state;
  }

  private static List<StorageState> with(List<StorageState> known, StorageState state) {
    if (known.stream().anyMatch(other -> other.version().equals(state.version()))) {
      return known;
    }
    return Stream.concat(known.stream(), Stream.of(state))
        .sorted(Comparator.comparing(StorageState::version).reversed())
        .limit(Math.min(MAX_RECENT_STATES, 2 + MAX_OLDER_FILES / (1 + state.files().size())))
        .toList();
  }

  private Optional<StorageState> fromRecent(long storage, Version version) {
    for (StorageState known :
        Objects.requireNonNullElse(recent.getIfPresent(storage), List.<StorageState>of())) {
      if (known.version().compareTo(version) <= 0) {
        List<Timeline.Entry> changes =
            KeySpace.LOG.timeline(storage).between(store, known.version(), version, MAX_CATCH_UP);
        return changes.size() < MAX_CATCH_UP ? catchUp(known, changes) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** No pin holds a cached state, so the collector may have cut the log after it, even just now. */
  private Optional<StorageState> catchUp(StorageState known, List<Timeline.Entry> changes) {
    if (changes.stream().anyMatch(change -> change.value().isEmpty())) {
      return Optional.empty();
    }
    try {
      return Optional.of(known.after(changes, payloads));
    } catch (SqlError e) {
      if (e.state() != SqlState.UNDEFINED_FILE) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private StorageState fromCheckpoint(long storage, Version version) {
    Checkpoint checkpoint = Checkpoint.at(store, storage, version);
    List<Timeline.Entry> changes =
        KeySpace.LOG
            .timeline(storage)
            .between(store, checkpoint.version(), version, Integer.MAX_VALUE);
    if (changes.size() >= Checkpointer.INTERVAL) {
      // Writers that each stop after a few commits never make one themselves.
      checkpointer.request(storage);
    }
    return StorageState.of(checkpoint, payloads).after(changes, payloads);
  }

  /** The compactions above one version and up to another, oldest first. */
  public List<AddressMap> compactions(long storage, Version after, Version until) {
    List<AddressMap> maps = new ArrayList<>();
    if (store.run(reader -> StorageMark.COMPACTION.isAfter(reader, storage, after))) {
      List<Timeline.Entry> page;
      Version from = after;
      do {
        page = KeySpace.LOG.timeline(storage).between(store, from, until, MAX_CATCH_UP);
        for (Timeline.Entry change : page) {
          ChangeCodec.decodeCompaction(payloads.load(change.value()))
              .map(AddressMap::new)
              .ifPresent(maps::add);
          from = change.version();
        }
      } while (page.size() == MAX_CATCH_UP);
    }
    return maps;
  }
}
