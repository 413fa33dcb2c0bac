package dev.gannet.metadata.layout;

import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * A version below which history is given up. A bound only rises, and has a timeline of its own: a
 * reader obeys the value in its snapshot, and the collector acts on the value in the oldest
 * snapshot that anybody may have. So the past that a reader was allowed stays while it reads.
 */
public enum Bound {
  /**
   * Of a table, by OID, or with {@link CatalogObject#CLUSTER} of the whole catalog: nothing older
   * may be read.
   */
  HORIZON(KeySpace.HORIZON),
  /** Of a storage: a checkpoint that stands for all its log until then. */
  LOG_START(KeySpace.LOG_START);

  private final KeySpace space;

  Bound(KeySpace space) {
    this.space = space;
  }

  public Version of(KeyValueStore store, long id, Version snapshot) {
    return space.timeline(id).at(store, snapshot).map(Bound::value).orElse(Version.ORIGIN);
  }

  /** Every bound of this kind in a snapshot. */
  public LongFunction<Version> all(KeyValueStore store, Version snapshot) {
    Map<Long, Version> bounds = new HashMap<>();
    Timelines.forEach(
        store,
        space.range(),
        snapshot,
        (timeline, entries) -> bounds.put(timeline.prefix().getLong(1), value(entries.getLast())));
    return id -> bounds.getOrDefault(id, Version.ORIGIN);
  }

  /** Sets a bound, which the caller knows to be higher than it was. */
  public void raise(KeyValueTransaction transaction, int incarnation, long id, Version bound) {
    space.timeline(id).append(transaction, incarnation, Tuples.of(bound));
  }

  private static Version value(Timeline.Entry entry) {
    return Tuples.version(entry.value());
  }
}
