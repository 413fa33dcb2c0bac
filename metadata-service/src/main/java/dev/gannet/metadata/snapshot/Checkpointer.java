package dev.gannet.metadata.snapshot;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.kv.KeyValueStore;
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

/**
 * Folds the end of a storage's log into a checkpoint, in the background. A new segment absorbs the
 * older ones that are under twice its size, so there are O(log n) segments, and an action is
 * rewritten O(log n) times.
 */
public final class Checkpointer {
  /** The changes between checkpoints. */
  static final int INTERVAL = 64;

  private static final Version END_OF_TIME = new Version(Integer.MAX_VALUE, 0, 0);
  private static final System.Logger LOGGER = System.getLogger(Checkpointer.class.getName());

  private final Epoch epoch;
  private final KeyValueStore store;
  private final Payloads payloads;
  private final Map<Long, Integer> changesSinceRequest = new ConcurrentHashMap<>();
  private final Set<Long> requested = ConcurrentHashMap.newKeySet();
  private final Executor thread;

  public Checkpointer(Epoch epoch, Payloads payloads, Executor thread) {
    this.epoch = epoch;
    this.thread = thread;
    this.store = epoch.store();
    this.payloads = payloads;
  }

  /** Notes that this process committed a change to a storage. */
  public void changed(long storage) {
    if (changesSinceRequest.merge(storage, 1, Integer::sum) >= INTERVAL) {
      request(storage);
    }
  }

  void request(long storage) {
    changesSinceRequest.remove(storage);
    if (requested.add(storage)) {
      try {
        thread.execute(() -> tryCheckpoint(storage));
      } catch (RejectedExecutionException ignored) {
        // The process is stopping, and the next reader of this log asks again.
      }
    }
  }

  private void tryCheckpoint(long storage) {
    requested.remove(storage);
    try (Epoch.Pin _ = epoch.pin()) {
      checkpoint(storage);
    } catch (SqlError e) {
      // The log alone is enough to read the storage.
      LOGGER.log(System.Logger.Level.WARNING, "could not checkpoint storage " + storage, e);
    }
  }

  private void checkpoint(long storage) {
    Checkpoint last = Checkpoint.at(store, storage, END_OF_TIME);
    List<Timeline.Entry> changes =
        KeySpace.LOG
            .timeline(storage)
            .between(store, last.version(), END_OF_TIME, Integer.MAX_VALUE);
    if (changes.isEmpty()) {
      return;
    }
    List<Object> actions = new ArrayList<>();
    changes.forEach(change -> actions.addAll(payloads.load(change.value()).getItems()));
    List<Checkpoint.Segment> segments = new ArrayList<>(last.segments());
    while (!segments.isEmpty() && segments.getLast().actions() < 2L * actions.size()) {
      actions.addAll(0, payloads.load(segments.removeLast().payload()).getItems());
    }
    segments.add(new Checkpoint.Segment(actions.size(), payloads.save(Tuple.fromList(actions), 0)));
    new Checkpoint(changes.getLast().version(), segments).save(store, storage);
  }
}
