package dev.gannet.metadata.snapshot;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.layout.CatalogChange;
import dev.gannet.metadata.layout.Timeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What has been read of the catalog, shared by a run of versions whose changes are all known. So
 * one session's DDL does not make every other read the whole catalog again.
 */
final class CatalogCache {
  private static final int MAX_ENTRIES = 200_000;

  private record Entry(Version readAt, Object value) {}

  private final Cache<Object, Entry> entries =
      Caffeine.newBuilder().maximumSize(MAX_ENTRIES).executor(Runnable::run).build();

  /** For each OID that the run has touched, the last version that did. */
  private final Map<Integer, Version> lastTouched = new ConcurrentHashMap<>();

  /**
   * Extends the run from one of its versions, and says whether it could. It must be done before
   * anything is read at the later version.
   */
  boolean follow(Version from, List<Timeline.Entry> commits, Version until) {
    Version reached = from;
    for (Timeline.Entry commit : commits) {
      CatalogChange change = CatalogChange.decode(commit.value()).orElse(null);
      if (change == null || !change.previous().equals(reached)) {
        return false;
      }
      reached = commit.version();
      change
          .touched()
          .forEach(oid -> lastTouched.merge(oid, commit.version(), (a, b) -> a.isAfter(b) ? a : b));
    }
    return reached.equals(until) && lastTouched.size() < MAX_ENTRIES;
  }

  /** Something about one OID at a version of the run. A key always goes with one type of value. */
  @SuppressWarnings("unchecked")
  <T> T get(Object key, int oid, Version version, Supplier<T> read) {
    // The entry is fetched first: whoever stored it had already noted all changes up to its
    // version.
    Entry entry = entries.getIfPresent(key);
    Version touched = lastTouched.getOrDefault(oid, Version.ORIGIN);
    if (entry != null && !touched.isAfter(entry.readAt()) && !touched.isAfter(version)) {
      return (T) entry.value();
    }
    T value = read.get();
    if (!touched.isAfter(version)) {
      entries.put(key, new Entry(version, value));
    }
    return value;
  }
}
