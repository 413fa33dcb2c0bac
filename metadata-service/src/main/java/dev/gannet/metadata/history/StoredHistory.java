package dev.gannet.metadata.history;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.History;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Bound;
import dev.gannet.metadata.layout.CommitTimes;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.layout.Tuples;
import dev.gannet.metadata.snapshot.Snapshot;
import dev.gannet.metadata.transaction.CatalogOverlay;
import dev.gannet.metadata.transaction.TransactionServices;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One transaction's way to the past. The transaction's pin, with the {@link Bound}s, keeps that
 * past from the collector.
 */
public final class StoredHistory implements History {
  private final TransactionServices services;
  private final KeyValueStore store;
  private final Supplier<Snapshot> snapshot;
  private final Map<Instant, Past> resolved = new HashMap<>();

  public StoredHistory(TransactionServices services, Supplier<Snapshot> snapshot) {
    this.services = services;
    this.snapshot = snapshot;
    store = services.epoch().store();
  }

  @Override
  public Past at(Instant time) {
    return resolved.computeIfAbsent(time, this::resolve);
  }

  /** The time may be later than the transaction's snapshot, so this takes a new one. */
  private Past resolve(Instant time) {
    Instant now = services.clock().instant();
    if (time.isAfter(now.plus(CommitTimes.DISORDER))) {
      throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE, "cannot read tables as of a time in the future")
          .detail("The time is %s, and it is %s now.", time, now);
    }
    Snapshot present = services.snapshots().take();
    Version version = CommitTimes.versionAt(store, time, present.version());
    if (Bound.HORIZON.of(store, CatalogObject.CLUSTER, present.version()).isAfter(version)) {
      throw SqlError.of(SqlState.SNAPSHOT_TOO_OLD, "history as of %s is not retained", time);
    }
    return new PastSnapshot(services, present, version, Optional.of(Duration.between(time, now)));
  }

  @Override
  public Optional<Dropped> lastDropped(int parent, ObjectKind kind, String name) {
    Snapshot present = snapshot.get();
    Version horizon = Bound.HORIZON.of(store, CatalogObject.CLUSTER, present.version());
    return KeySpace.NAME
        .timeline(parent, CatalogOverlay.name(kind.nameSpace(), name))
        .entries(store, Version.ORIGIN, present.version())
        .filter(holder -> !holder.value().isEmpty())
        .map(holder -> Tuples.integer(holder.value(), 0))
        .distinct()
        .flatMap(oid -> dropped(oid, present, horizon).stream())
        .filter(
            dropped ->
                dropped.object().kind() == kind
                    && dropped.object().parent() == parent
                    && dropped.object().name().equals(name))
        .max(Comparator.comparing(Dropped::version));
  }

  private Optional<Dropped> dropped(int oid, Snapshot present, Version horizon) {
    Optional<Version> drop =
        KeySpace.OBJECT
            .timeline(oid)
            .at(store, present.version())
            .filter(last -> last.value().isEmpty() && last.version().isAfter(horizon))
            .map(Timeline.Entry::version);
    if (drop.isEmpty()) {
      return Optional.empty();
    }
    PastSnapshot before =
        new PastSnapshot(services, present, drop.get().previous(), Optional.empty());
    Duration age =
        Duration.between(
            CommitTimes.of(store, drop.get()).orElseThrow(), services.clock().instant());
    return before
        .object(oid)
        .filter(object -> before.retention(object).compareTo(age) > 0)
        .filter(
            object ->
                Family.of(object, before).stream()
                    .allMatch(member -> !(member instanceof Table table) || before.isKept(table)))
        .map(object -> new Dropped(object, drop.get(), before));
  }

  @Override
  public List<Change> changes(Database database) {
    return new CommitSummaries(services, snapshot.get()).in(database);
  }
}
