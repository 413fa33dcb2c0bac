package dev.gannet.metadata.collect;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.history.Retention;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.CatalogCodec;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.StoredObject;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.layout.Timelines;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What the collector must know of every definition that is stored. */
final class CatalogHistory {
  /** A definition's time in force, and the storages and counters that it points to. */
  record Span(Version until, List<Long> storages, List<Long> counters) {}

  /**
   * One object, with the parent and retention of its last definition.
   *
   * @param session for a temporary schema, the epoch that it belongs to; otherwise 0
   */
  private record Life(
      int parent,
      Optional<Duration> retention,
      boolean isDatabase,
      long session,
      List<Span> spans) {}

  private final Map<Integer, Life> lives = new TreeMap<>();
  private final List<StoredObject> manifests = new ArrayList<>();

  CatalogHistory(KeyValueStore store, Payloads payloads, Version until) {
    Timelines.forEach(
        store, KeySpace.OBJECT.range(), until, (_, entries) -> add(entries, payloads));
  }

  private void add(List<Timeline.Entry> entries, Payloads payloads) {
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Tuple payload = entries.get(i).value();
      if (!payload.isEmpty()) {
        Payloads.manifest(payload).ifPresent(manifests::add);
        CatalogObject object = CatalogCodec.decode(payloads.load(payload));
        spans.add(
            new Span(
                i + 1 < entries.size() ? entries.get(i + 1).version() : Version.END,
                object instanceof Table table ? table.storages() : List.of(),
                object instanceof Sequence sequence ? List.of(sequence.counter()) : List.of()));
        lives.put(
            object.oid(),
            new Life(
                object.parent(),
                Retention.setBy(object),
                object instanceof Database,
                object instanceof Schema schema ? schema.epoch() : 0,
                spans));
      }
    }
  }

  Set<Integer> oids() {
    return lives.keySet();
  }

  List<StoredObject> manifests() {
    return manifests;
  }

  /** An object's definitions, cut off where an ancestor was dropped. */
  List<Span> spans(int oid) {
    Version end = end(oid);
    return life(oid).spans().stream()
        .map(span -> new Span(Version.min(span.until(), end), span.storages(), span.counters()))
        .toList();
  }

  /** When an object, or an ancestor of it, was dropped. */
  Version end(int oid) {
    Life life = lives.get(oid);
    if (life == null) {
      return oid < CatalogObject.FIRST_OID ? Version.END : Version.ORIGIN;
    }
    return Version.min(life.spans().getLast().until(), end(life.parent()));
  }

  /**
   * What goes with its schema or database is kept as long as they are, so that UNDROP brings back
   * all of it.
   */
  Duration retention(int oid) {
    Life life = lives.get(oid);
    if (life == null) {
      return Retention.DEFAULT;
    }
    boolean wentWithParent = !end(oid).equals(Version.END) && end(oid).equals(end(life.parent()));
    return life.retention().filter(_ -> !wentWithParent).orElseGet(() -> retention(life.parent()));
  }

  /** The longest retention of the databases and tables that still existed after a version. */
  Duration longestRetention(Version after) {
    return oids().stream()
        .filter(
            oid ->
                (life(oid).isDatabase() || life(oid).retention().isPresent())
                    && end(oid).isAfter(after))
        .map(this::retention)
        .max(Duration::compareTo)
        .orElse(Retention.DEFAULT);
  }

  /** The temporary schemas that exist, and whose processes do not. */
  List<Integer> abandonedSchemas(Writers writers) {
    return oids().stream()
        .filter(
            oid ->
                life(oid).session() != 0
                    && writers.isDead(life(oid).session())
                    && end(oid).equals(Version.END))
        .toList();
  }

  private Life life(int oid) {
    return requireNonNull(lives.get(oid));
  }
}
