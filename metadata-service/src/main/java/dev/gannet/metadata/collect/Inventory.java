package dev.gannet.metadata.collect;

import dev.gannet.core.storage.DataFile;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.Bound;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.Checkpoint;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.StoredObject;
import dev.gannet.metadata.snapshot.StorageState;
import dev.gannet.metadata.transaction.TransactionServices;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * All that was committed up to a version and can still be read. It must be used during a {@link
 * Turn}.
 */
public final class Inventory {
  private final KeyValueStore store;
  private final Payloads payloads;
  private final Version now;
  private final CatalogHistory catalog;
  private final Version catalogHorizon;

  /** Where the log of each storage that is kept starts. */
  private final Map<Long, Version> storages = new TreeMap<>();

  /** Goes by the bounds at {@code floor}, and the definitions at {@code now}. */
  public Inventory(TransactionServices services, Version floor, Version now) {
    this.now = now;
    store = services.epoch().store();
    payloads = services.payloads();
    catalog = new CatalogHistory(store, payloads, now);
    LongFunction<Version> horizons = Bound.HORIZON.all(store, floor);
    LongFunction<Version> starts = Bound.LOG_START.all(store, floor);
    catalogHorizon = horizons.apply(CatalogObject.CLUSTER);
    for (int oid : catalog.oids()) {
      storagesAfter(catalog.spans(oid), Version.max(catalogHorizon, horizons.apply(oid)))
          .forEach(storage -> storages.put(storage, starts.apply(storage)));
    }
  }

  static List<Long> storagesAfter(List<CatalogHistory.Span> spans, Version horizon) {
    return spans.stream()
        .filter(span -> span.until().isAfter(horizon))
        .flatMap(span -> span.storages().stream())
        .distinct()
        .toList();
  }

  CatalogHistory catalog() {
    return catalog;
  }

  Version catalogHorizon() {
    return catalogHorizon;
  }

  Map<Long, Version> storages() {
    return storages;
  }

  /** Gives every object that is referred to, some more than once. */
  public void forEachObject(Consumer<StoredObject> action) {
    catalog.manifests().forEach(action);
    storages.forEach((storage, start) -> forEachObject(storage, start, action));
  }

  private void forEachObject(long storage, Version start, Consumer<StoredObject> action) {
    Consumer<StoredFile> file =
        stored -> {
          DataFile data = stored.data();
          if (data.content() == null) {
            action.accept(new StoredObject(data.location(), data.bytes(), data.checksum()));
          }
        };
    Checkpoint first = Checkpoint.exactlyAt(store, storage, start);
    StorageState.of(first, payloads).files().values().forEach(file);
    Stream.concat(Stream.of(first), Checkpoint.between(store, storage, start, now))
        .forEach(
            checkpoint ->
                checkpoint
                    .segments()
                    .forEach(segment -> Payloads.manifest(segment.payload()).ifPresent(action)));
    KeySpace.LOG
        .timeline(storage)
        .entries(store, start, now)
        .forEach(
            change -> {
              Payloads.manifest(change.value()).ifPresent(action);
              ChangeCodec.decode(payloads.load(change.value()))
                  .forEach(step -> added(step).forEach(file));
            });
  }

  private static List<StoredFile> added(Action action) {
    return switch (action) {
      case Action.AddFile(StoredFile file) -> List.of(file);
      case Action.Compact compaction -> compaction.outputs();
      case Action.DeleteRows _ -> List.of();
    };
  }
}
