package dev.gannet.metadata.collect;

import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Bound;
import dev.gannet.metadata.layout.CommitTimes;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.transaction.TransactionServices;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** The first half of a pass: raises the bounds as far as retention allows. It deletes nothing. */
final class Expiry {
  private final TransactionServices services;
  private final KeyValueStore store;
  private final Turn turn;
  private final Instant time;
  private final Version now;
  private final CatalogHistory catalog;
  private final LongFunction<Version> horizons;
  private final LongFunction<Version> starts;
  private final Map<Duration, Version> cutoffs = new HashMap<>();
  private boolean raised;

  Expiry(TransactionServices services, Turn turn) {
    this.services = services;
    this.turn = turn;
    store = services.epoch().store();
    time = services.clock().instant();
    now = services.snapshots().take().version();
    catalog = new CatalogHistory(store, services.payloads(), now);
    horizons = Bound.HORIZON.all(store, now);
    starts = Bound.LOG_START.all(store, now);
  }

  CatalogHistory catalog() {
    return catalog;
  }

  /** Says whether any bound rose. */
  boolean run() {
    Version catalogHorizon = horizons.apply(CatalogObject.CLUSTER);
    raise(
        Bound.HORIZON,
        CatalogObject.CLUSTER,
        catalogHorizon,
        cutoff(catalog.longestRetention(catalogHorizon)));
    Map<Long, Version> wantedStarts = new TreeMap<>();
    catalog.oids().forEach(oid -> expire(oid, wantedStarts));
    // These need no space in the object store, so dropping a table makes room even on a full disk.
    turn.flush();
    wantedStarts.forEach(this::moveStart);
    turn.flush();
    return raised;
  }

  /** A table in which nothing has expired keeps its horizon, so idle tables cost no writes. */
  private void expire(int oid, Map<Long, Version> wantedStarts) {
    List<CatalogHistory.Span> spans = catalog.spans(oid);
    if (spans.getLast().storages().isEmpty()) {
      return;
    }
    Version old = horizons.apply(oid);
    Version horizon = Version.max(old, cutoff(catalog.retention(oid)));
    boolean expires =
        spans.stream()
            .anyMatch(span -> span.until().isAfter(old) && !span.until().isAfter(horizon));
    for (long storage : Inventory.storagesAfter(spans, horizon)) {
      Version start =
          KeySpace.LOG
              .timeline(storage)
              .at(store, horizon)
              .map(Timeline.Entry::version)
              .orElse(Version.ORIGIN);
      wantedStarts.merge(storage, start, Version::min);
      expires |= start.isAfter(starts.apply(storage));
    }
    if (expires) {
      raise(Bound.HORIZON, oid, old, horizon);
    }
  }

  private void moveStart(long storage, Version start) {
    if (start.isAfter(starts.apply(storage))
        && services.checkpointer().tryCheckpoint(storage, start)) {
      raise(Bound.LOG_START, storage, starts.apply(storage), start);
    }
  }

  private void raise(Bound bound, long id, Version from, Version to) {
    if (to.isAfter(from)) {
      turn.write(transaction -> bound.raise(transaction, services.epoch().incarnation(), id, to));
      raised = true;
    }
  }

  private Version cutoff(Duration retention) {
    return cutoffs.computeIfAbsent(
        retention, _ -> CommitTimes.versionAt(store, time.minus(retention), now));
  }
}
