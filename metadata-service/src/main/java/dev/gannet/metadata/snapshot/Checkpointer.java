package dev.gannet.metadata.snapshot;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.Checkpoint;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.LongStream;

/**
 * Folds the end of a storage's log into a checkpoint, in the background. A new segment absorbs the
 * older ones that are under twice its size, so there are O(log n) segments, and an action is
 * rewritten O(log n) times. One that absorbs them all lists only the files that are left, so a
 * checkpoint's size follows the table and not its history.
 */
public final class Checkpointer {
  /** The changes between checkpoints. */
  static final int INTERVAL = 64;

  /** What a checkpoint's segments may take of its value, so that small tables make no objects. */
  private static final int MAX_INLINE_BYTES = 48_000;

  private static final System.Logger LOGGER = System.getLogger(Checkpointer.class.getName());

  private final Epoch epoch;
  private final KeyValueStore store;
  private final Payloads payloads;
  private final Map<Long, Long> changesSinceRequest = new ConcurrentHashMap<>();
  private final Set<Long> requested = ConcurrentHashMap.newKeySet();
  private final Executor thread;

  public Checkpointer(Epoch epoch, Payloads payloads, Executor thread) {
    this.epoch = epoch;
    this.thread = thread;
    this.store = epoch.store();
    this.payloads = payloads;
  }

  /** Notes that this process committed a change. One that retires many files counts as many. */
  public void changed(long storage, List<Action> change) {
    long retired =
        size(change.stream().filter(action -> !(action instanceof Action.AddFile)).toList());
    if (changesSinceRequest.merge(storage, Math.max(1, retired), Long::sum) >= INTERVAL) {
      request(storage);
    }
  }

  void request(long storage) {
    changesSinceRequest.remove(storage);
    if (requested.add(storage)) {
      try {
        thread.execute(
            () -> {
              requested.remove(storage);
              tryCheckpoint(storage, Version.END);
            });
      } catch (RejectedExecutionException ignored) {
        // The process is stopping, and the next reader of this log asks again.
      }
    }
  }

  /** Makes a checkpoint of the last change up to a version, and says whether there is one now. */
  public boolean tryCheckpoint(long storage, Version until) {
    try (Epoch.Pin _ = epoch.pin()) {
      checkpoint(storage, until);
      return true;
    } catch (SqlError e) {
      // The log alone is enough to read the storage.
      LOGGER.log(
          System.Logger.Level.WARNING,
          "could not checkpoint storage " + storage + ": " + e.getMessage());
      return false;
    }
  }

  private void checkpoint(long storage, Version until) {
    Checkpoint last = Checkpoint.at(store, storage, until);
    List<Timeline.Entry> changes =
        KeySpace.LOG.timeline(storage).between(store, last.version(), until, Integer.MAX_VALUE);
    if (changes.isEmpty()) {
      return;
    }
    List<Action> actions = new ArrayList<>();
    Version rowsVersion = last.rowsVersion();
    for (Timeline.Entry entry : changes) {
      List<Action> change = ChangeCodec.decode(payloads.load(entry.value()));
      actions.addAll(change);
      rowsVersion = Action.changesRows(change) ? entry.version() : rowsVersion;
    }
    new Checkpoint(changes.getLast().version(), rowsVersion, extend(last.segments(), actions))
        .save(store, storage);
  }

  private List<Checkpoint.Segment> extend(List<Checkpoint.Segment> older, List<Action> newer) {
    List<Checkpoint.Segment> segments = new ArrayList<>(older);
    List<Action> actions = new ArrayList<>(newer);
    long bytes = ChangeCodec.encode(actions).getPackedSize();
    while (!segments.isEmpty()
        && (Payloads.bytes(segments.getLast().payload()) < 2 * bytes
            || segments.getLast().actions() < 2 * bulkChanges(actions))) {
      Tuple absorbed = segments.removeLast().payload();
      bytes += Payloads.bytes(absorbed);
      actions.addAll(0, ChangeCodec.decode(payloads.load(absorbed)));
    }
    if (segments.isEmpty()) {
      FileList files = new FileList(Map.of());
      actions.forEach(files::apply);
      actions = files.finish().values().stream().<Action>map(Action.AddFile::new).toList();
    }
    int room =
        MAX_INLINE_BYTES
            - segments.stream().mapToInt(segment -> segment.payload().getPackedSize()).sum();
    segments.add(
        new Checkpoint.Segment(actions.size(), payloads.save(ChangeCodec.encode(actions), room)));
    return segments;
  }

  /** These take few bytes, and may make a file's many bytes of statistics useless. */
  private static long bulkChanges(List<Action> actions) {
    return actions.stream()
        .flatMapToLong(
            action ->
                switch (action) {
                  case Action.AddFile _ -> LongStream.empty();
                  case Action.DeleteRows delete ->
                      LongStream.of(delete.positions().getLongCardinality());
                  case Action.Compact compaction ->
                      compaction.inputs().stream().mapToLong(Action.Compact.Input::rows);
                })
        .filter(rows -> rows > InlineRows.MAX_ROWS)
        .count();
  }

  private static long size(List<Action> actions) {
    return actions.stream()
        .mapToLong(
            action -> action instanceof Action.Compact compaction ? compaction.inputs().size() : 1)
        .sum();
  }
}
