package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import java.util.List;
import java.util.stream.Stream;

/**
 * A storage's log up to a version, as a few large changes, oldest first.
 *
 * @param rowsVersion of the last of those commits that was not a compaction
 */
public record Checkpoint(Version version, Version rowsVersion, List<Segment> segments) {
  /** The payload of one change, which has so many actions. */
  public record Segment(long actions, Tuple payload) {}

  /** The last checkpoint at or before a version; before the first, an empty one. */
  public static Checkpoint at(KeyValueStore store, long storage, Version version) {
    return KeySpace.CHECKPOINT
        .timeline(storage)
        .at(store, version)
        .map(Checkpoint::decode)
        .orElse(new Checkpoint(Version.ORIGIN, Version.ORIGIN, List.of()));
  }

  /** One that must exist, or at {@link Version#ORIGIN} the empty one. */
  public static Checkpoint exactlyAt(KeyValueStore store, long storage, Version version) {
    Checkpoint found = at(store, storage, version);
    if (!found.version().equals(version)) {
      throw SqlError.of(
          SqlState.DATA_CORRUPTED, "the first checkpoint of storage %d is missing", storage);
    }
    return found;
  }

  /** Those above one version and up to another. */
  public static Stream<Checkpoint> between(
      KeyValueStore store, long storage, Version after, Version until) {
    return KeySpace.CHECKPOINT
        .timeline(storage)
        .entries(store, after, until)
        .map(Checkpoint::decode);
  }

  private static Checkpoint decode(Timeline.Entry entry) {
    return new Checkpoint(
        entry.version(),
        Tuples.version(entry.value().getNestedTuple(0)),
        Tuples.records(entry.value().getNestedTuple(1))
            .map(segment -> new Segment(segment.getLong(0), segment.getNestedTuple(1)))
            .toList());
  }

  /** Stores it. Two checkpoints of one version mean the same, so the first one stays. */
  public void save(KeyValueStore store, long storage) {
    byte[] key = KeySpace.CHECKPOINT.timeline(storage).key(version);
    Tuple value =
        Tuple.from(
            Tuples.of(rowsVersion),
            Tuple.fromStream(
                segments.stream()
                    .map(segment -> Tuple.from(segment.actions(), segment.payload()))));
    store.run(
        transaction -> {
          if (transaction.get(key) == null) {
            transaction.set(key, value.pack());
          }
          return key;
        });
  }
}
