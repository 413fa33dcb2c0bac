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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog's records after one commit, read when first asked for. Dropping a database leaves the
 * records under it, so an object exists only if its ancestors do too.
 */
public final class CatalogSnapshot {
  private static final int MAX_CACHED = 50_000;
  private static final int MAX_FOLLOWED = 1_000;

  private final KeyValueStore store;
  private final Payloads payloads;
  private final Version version;
  private final CatalogCache shared;

  /** Also holds what has changed since, which the shared cache does not keep. */
  private final Cache<Key, Object> own =
      Caffeine.newBuilder().maximumSize(MAX_CACHED).executor(Runnable::run).build();

  /**
   * What is asked about an OID: the one timeline of a name, or with no name all that the space has.
   */
  private record Key(KeySpace space, int oid, @Nullable Tuple name) {}

  CatalogSnapshot(KeyValueStore store, Payloads payloads, Version version) {
    this(store, payloads, version, new CatalogCache());
  }

  private CatalogSnapshot(
      KeyValueStore store, Payloads payloads, Version version, CatalogCache shared) {
    this.store = store;
    this.payloads = payloads;
    this.version = version;
    this.shared = shared;
  }

  /**
   * The catalog at the version of a later change, which keeps what is still true of all that has
   * been read.
   */
  CatalogSnapshot advancedTo(Version later) {
    List<Timeline.Entry> changes =
        KeySpace.CATALOG_CHANGE.timeline().between(store, version, later, MAX_FOLLOWED);
    return new CatalogSnapshot(
        store,
        payloads,
        later,
        shared.follow(version, changes, later) ? shared : new CatalogCache());
  }

  @SuppressWarnings("unchecked") // A key always goes with one type of value.
  private <T> T cached(Key key, Supplier<T> read) {
    return (T) own.get(key, _ -> shared.get(key, key.oid(), version, read));
  }

  public Version version() {
    return version;
  }

  public Optional<CatalogObject> definition(int oid) {
    return cached(
        new Key(KeySpace.OBJECT, oid, null),
        () -> value(KeySpace.OBJECT.timeline(oid)).map(payloads::load).map(CatalogCodec::decode));
  }

  /** Whether an object was defined or dropped after a version. */
  public boolean changedAfter(int oid, Version earlier) {
    return version.isAfter(earlier)
        && !KeySpace.OBJECT.timeline(oid).between(store, earlier, version, 1).isEmpty();
  }

  public Optional<Integer> named(int parent, Tuple name) {
    return cached(
        new Key(KeySpace.NAME, parent, name),
        () -> value(KeySpace.NAME.timeline(parent, name)).map(oid -> Tuples.integer(oid, 0)));
  }

  public List<Integer> children(int parent) {
    return cached(
        new Key(KeySpace.NAME, parent, null),
        () ->
            values(KeySpace.NAME, parent).map(name -> Tuples.integer(name.getValue(), 0)).toList());
  }

  public List<Integer> dependents(int oid) {
    return cached(
        new Key(KeySpace.DEPENDENT, oid, null),
        () ->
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
