package dev.gannet.metadata.collect;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Checkpoint;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.layout.Timelines;
import dev.gannet.metadata.layout.Tuples;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Clears the keys that no snapshot can read. It may stop after any commit, and the next pass goes
 * on.
 */
final class Pruning {
  private final KeyValueStore store;
  private final Turn turn;
  private final Inventory inventory;
  private final Version now;

  Pruning(KeyValueStore store, Turn turn, Inventory inventory, Version now) {
    this.store = store;
    this.turn = turn;
    this.inventory = inventory;
    this.now = now;
  }

  void run(Version floor) {
    SortedSet<Long> dead = new TreeSet<>(Timelines.ids(store, KeySpace.LOG));
    dead.addAll(Timelines.ids(store, KeySpace.CHECKPOINT));
    dead.removeAll(inventory.storages().keySet());
    dead.forEach(this::clearStorage);
    inventory.storages().forEach(this::cutLog);
    clearCounters();
    Version horizon = inventory.catalogHorizon();
    if (horizon.isAfter(Version.ORIGIN)) {
      trim(KeySpace.OBJECT, horizon, key -> isForgotten(key, 1));
      trim(KeySpace.NAME, horizon, key -> isForgotten(key, 1));
      trim(KeySpace.DEPENDENT, horizon, key -> isForgotten(key, 1) || isForgotten(key, 2));
      keepLast(KeySpace.CATALOG_CHANGE.timeline(), horizon);
      keepLast(KeySpace.COMMIT_TIME.timeline(), horizon);
    }
    trim(KeySpace.HORIZON, floor, key -> isForgotten(key, 1));
    trim(KeySpace.LOG_START, floor, key -> !inventory.storages().containsKey(key.getLong(1)));
    turn.flush();
  }

  /** A storage whose keys are all newer than the inventory belongs to a table that is newer too. */
  private void clearStorage(long storage) {
    if (Stream.of(KeySpace.LOG, KeySpace.CHECKPOINT)
        .anyMatch(space -> space.timeline(storage).at(store, now).isPresent())) {
      turn.write(
          transaction ->
              Stream.of(
                      KeySpace.LOG,
                      KeySpace.CHECKPOINT,
                      KeySpace.LAST_DELETE,
                      KeySpace.LAST_COMPACTION,
                      KeySpace.LAST_KEY)
                  .forEach(space -> transaction.clear(Range.startsWith(space.key(storage)))));
    }
  }

  /** The empty value tells a process that has cached an older state that it cannot catch up. */
  private void cutLog(long storage, Version start) {
    Timeline log = KeySpace.LOG.timeline(storage);
    if (log.at(store, start).filter(entry -> !entry.value().isEmpty()).isPresent()) {
      Checkpoint checkpoint = Checkpoint.exactlyAt(store, storage, start);
      turn.write(
          transaction -> {
            transaction.clear(log.upTo(checkpoint.version().previous()));
            transaction.set(log.key(checkpoint.version()), new byte[0]);
            transaction.clear(
                KeySpace.CHECKPOINT.timeline(storage).upTo(checkpoint.version().previous()));
          });
    }
  }

  private void clearCounters() {
    for (int oid : inventory.catalog().oids()) {
      Map<Long, Version> lastUse = new HashMap<>();
      inventory
          .catalog()
          .spans(oid)
          .forEach(span -> span.counters().forEach(counter -> lastUse.put(counter, span.until())));
      lastUse.forEach(
          (counter, until) -> {
            if (!until.isAfter(inventory.catalogHorizon())) {
              turn.write(
                  transaction ->
                      transaction.clear(Range.startsWith(KeySpace.SEQUENCE.key(counter))));
            }
          });
    }
  }

  private boolean isForgotten(Tuple key, int part) {
    return !inventory.catalog().end(Tuples.integer(key, part)).isAfter(inventory.catalogHorizon());
  }

  /** Leaves each timeline the value in force at a version, if it has one, and all after it. */
  private void trim(KeySpace space, Version cut, Predicate<Tuple> isGone) {
    Timelines.forEach(
        store,
        space.range(),
        now,
        (timeline, entries) -> {
          List<Timeline.Entry> old =
              entries.stream().filter(entry -> !entry.version().isAfter(cut)).toList();
          if (isGone.test(timeline.prefix())) {
            clear(timeline, now);
          } else if (!old.isEmpty() && old.getLast().value().isEmpty()) {
            clear(timeline, cut);
          } else if (old.size() > 1) {
            clear(timeline, old.getLast().version().previous());
          }
        });
  }

  private void keepLast(Timeline timeline, Version cut) {
    timeline.at(store, cut).ifPresent(last -> clear(timeline, last.version().previous()));
  }

  private void clear(Timeline timeline, Version until) {
    turn.write(transaction -> transaction.clear(timeline.upTo(until)));
  }
}
