package dev.gannet.metadata.history;

import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.History;
import dev.gannet.metadata.History.Operation;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.Bound;
import dev.gannet.metadata.layout.CatalogCodec;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.CommitTimes;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.layout.Timelines;
import dev.gannet.metadata.layout.Tuples;
import dev.gannet.metadata.snapshot.Snapshot;
import dev.gannet.metadata.transaction.CatalogOverlay;
import dev.gannet.metadata.transaction.TransactionServices;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up the commits to tables, from their definitions and their storages' logs. */
final class CommitSummaries {
  /** One commit to one table, while it is being added up. */
  private static final class Tally {
    private final Table table;
    private @Nullable Operation definition;
    private boolean compacts;
    private long rowsAdded;
    private long rowsDeleted;
    private long filesAdded;

    Tally(Table table) {
      this.table = table;
    }

    void add(Action action) {
      switch (action) {
        case Action.AddFile(StoredFile file) -> {
          rowsAdded += file.liveRows();
          filesAdded++;
        }
        case Action.DeleteRows delete -> rowsDeleted += delete.positions().getLongCardinality();
        case Action.Compact compaction -> {
          compacts = true;
          filesAdded += compaction.outputs().size();
        }
      }
    }

    Operation operation() {
      if (definition != null) {
        return definition == Operation.TRUNCATE && rowsAdded > 0 ? Operation.REPLACE : definition;
      } else if (compacts) {
        return Operation.COMPACT;
      }
      return rowsDeleted == 0
          ? Operation.INSERT
          : rowsAdded == 0 ? Operation.DELETE : Operation.UPDATE;
    }
  }

  private final TransactionServices services;
  private final KeyValueStore store;
  private final Version now;
  private final Catalog catalog;
  private final LongFunction<Version> horizons;

  CommitSummaries(TransactionServices services, Snapshot snapshot) {
    this.services = services;
    store = services.epoch().store();
    now = snapshot.version();
    catalog = CatalogOverlay.of(snapshot.catalog());
    horizons = Bound.HORIZON.all(store, now);
  }

  List<History.Change> in(Database database) {
    SortedSet<Integer> oids = new TreeSet<>();
    for (Schema schema : catalog.children(database.oid(), Schema.class)) {
      Timelines.forEach(
          store,
          KeySpace.NAME.range(schema.oid()),
          now,
          (_, holders) ->
              holders.stream()
                  .filter(holder -> !holder.value().isEmpty())
                  .forEach(holder -> oids.add(Tuples.integer(holder.value(), 0))));
    }
    List<NavigableMap<Version, Tally>> tables =
        oids.stream().map(this::tallies).filter(commits -> !commits.isEmpty()).toList();
    Map<Version, Instant> times =
        CommitTimes.ofAll(
            store,
            tables.stream()
                .flatMap(commits -> commits.keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new)));
    List<History.Change> changes = new ArrayList<>();
    for (NavigableMap<Version, Tally> commits : tables) {
      Instant oldest =
          services
              .clock()
              .instant()
              .minus(Retention.of(commits.lastEntry().getValue().table, catalog));
      commits.forEach(
          (version, tally) -> {
            Instant time = times.get(version);
            if (time != null && time.isAfter(oldest)) {
              changes.add(
                  new History.Change(
                      tally.table,
                      version,
                      time,
                      tally.operation(),
                      tally.rowsAdded,
                      tally.rowsDeleted,
                      tally.filesAdded));
            }
          });
    }
    return changes;
  }

  /** Empty for what is not a table. */
  private NavigableMap<Version, Tally> tallies(int oid) {
    Version horizon = Version.max(horizons.apply(CatalogObject.CLUSTER), horizons.apply(oid));
    Timeline timeline = KeySpace.OBJECT.timeline(oid);
    List<Timeline.Entry> entries =
        Stream.concat(timeline.at(store, horizon).stream(), timeline.entries(store, horizon, now))
            .toList();
    NavigableMap<Version, Tally> commits = new TreeMap<>();
    Table before = null;
    for (int i = 0; i < entries.size(); i++) {
      Timeline.Entry entry = entries.get(i);
      Table table = null;
      if (!entry.value().isEmpty()) {
        if (!(CatalogCodec.decode(services.payloads().load(entry.value()))
            instanceof Table decoded)) {
          return commits;
        }
        table = decoded;
      }
      Table subject = table == null ? before : table;
      if (subject != null && entry.version().isAfter(horizon)) {
        commits.computeIfAbsent(entry.version(), _ -> new Tally(subject)).definition =
            operation(before, table, i == 0);
      }
      if (table != null) {
        addLog(
            table,
            Version.max(horizon, entry.version().previous()),
            i + 1 < entries.size() ? entries.get(i + 1).version().previous() : now,
            commits);
      }
      before = table;
    }
    return commits;
  }

  private static Operation operation(@Nullable Table before, @Nullable Table after, boolean first) {
    if (after == null) {
      return Operation.DROP;
    } else if (before == null) {
      return first ? Operation.CREATE : Operation.UNDROP;
    }
    return before.storages().equals(after.storages()) ? Operation.ALTER : Operation.TRUNCATE;
  }

  private void addLog(Table table, Version after, Version until, Map<Version, Tally> commits) {
    for (long storage : table.storages()) {
      KeySpace.LOG
          .timeline(storage)
          .entries(store, after, until)
          .forEach(
              change ->
                  ChangeCodec.decode(services.payloads().load(change.value()))
                      .forEach(
                          commits.computeIfAbsent(change.version(), _ -> new Tally(table))::add));
    }
  }
}
