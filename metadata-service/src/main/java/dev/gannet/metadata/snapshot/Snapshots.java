package dev.gannet.metadata.snapshot;

import static java.util.Objects.requireNonNull;

import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.Timeline;
import java.util.concurrent.atomic.AtomicReference;

/** Takes snapshots. While nothing is committed, that costs one read of the store's version. */
public final class Snapshots {

  private final KeyValueStore store;
  private final Payloads payloads;
  private final StorageLog log;
  private final int incarnation;
  private final AtomicReference<Snapshot> newest;

  public Snapshots(KeyValueStore store, Payloads payloads, StorageLog log, int incarnation) {
    this.store = store;
    this.payloads = payloads;
    this.log = log;
    this.incarnation = incarnation;
    newest =
        new AtomicReference<>(
            new Snapshot(
                Version.ORIGIN, new CatalogSnapshot(store, payloads, Version.ORIGIN), log));
  }

  /** A snapshot with every commit that has been acknowledged, by any process. */
  public Snapshot take() {
    Version version = Version.readAt(incarnation, store.run(KeyValueTransaction::readVersion));
    Snapshot known = requireNonNull(newest.get());
    if (known.version().compareTo(version) >= 0) {
      return known;
    }
    Version catalogVersion =
        KeySpace.CATALOG_CHANGE
            .timeline()
            .at(store, version)
            .map(Timeline.Entry::version)
            .orElse(Version.ORIGIN);
    CatalogSnapshot catalog =
        catalogVersion.equals(known.catalog().version())
            ? known.catalog()
            : known.catalog().advancedTo(catalogVersion);
    return newest.accumulateAndGet(
        new Snapshot(version, catalog, log),
        (first, second) -> first.version().compareTo(second.version()) >= 0 ? first : second);
  }

  /** An earlier snapshot. The caller must know that the collector leaves it alone. */
  public Snapshot at(Version version) {
    return new Snapshot(version, new CatalogSnapshot(store, payloads, version), log);
  }
}
