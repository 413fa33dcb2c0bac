package dev.gannet.metadata.snapshot;

import com.apple.foundationdb.tuple.Tuple;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.CatalogCodec;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.layout.Tuples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The catalog's records after one commit, read when first asked for. Dropping a database leaves the
 * records under it, so an object exists only if its ancestors do too.
 */
public final class CatalogSnapshot {
  private static final int MAX_CACHED = 50_000;

  private final KeyValueStore store;
  private final Payloads payloads;
  private final Version version;
  private final Cache<Integer, Optional<CatalogObject>> records = newCache();
  private final Cache<Timeline, Optional<Integer>> names = newCache();
  private final Cache<Integer, List<Integer>> children = newCache();
  private final Cache<Integer, List<Integer>> dependents = newCache();

  CatalogSnapshot(KeyValueStore store, Payloads payloads, Version version) {
    this.store = store;
    this.payloads = payloads;
    this.version = version;
  }

  private static <K, V> Cache<K, V> newCache() {
    return Caffeine.newBuilder().maximumSize(MAX_CACHED).executor(Runnable::run).build();
  }

  public Version version() {
    return version;
  }

  public Optional<CatalogObject> definition(int oid) {
    return records.get(
        oid,
        _ -> value(KeySpace.OBJECT.timeline(oid)).map(payloads::load).map(CatalogCodec::decode));
  }

  /** Whether an object was defined or dropped after a version. */
  public boolean changedAfter(int oid, Version earlier) {
    return version.isAfter(earlier)
        && !KeySpace.OBJECT.timeline(oid).between(store, earlier, version, 1).isEmpty();
  }

  public Optional<Integer> named(int parent, Tuple name) {
    return names.get(
        KeySpace.NAME.timeline(parent, name),
        timeline -> value(timeline).map(oid -> Tuples.integer(oid, 0)));
  }

  public List<Integer> children(int parent) {
    return children.get(
        parent,
        _ ->
            values(KeySpace.NAME, parent).map(name -> Tuples.integer(name.getValue(), 0)).toList());
  }

  public List<Integer> dependents(int oid) {
    return dependents.get(
        oid,
        _ ->
            values(KeySpace.DEPENDENT, oid)
                .map(view -> ((Number) view.getKey()).intValue())
                .toList());
  }

  private Optional<Tuple> value(Timeline timeline) {
    return timeline.at(store, version).map(Timeline.Entry::value).filter(value -> !value.isEmpty());
  }

  private Stream<Map.Entry<Object, Tuple>> values(KeySpace space, int parent) {
    return Timeline.allAt(store, space, parent, version).entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty());
  }
}
