package dev.gannet.metadata.history;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.History;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Bound;
import dev.gannet.metadata.snapshot.Snapshot;
import dev.gannet.metadata.transaction.CatalogOverlay;
import dev.gannet.metadata.transaction.TransactionServices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An old version, read under the bounds and retention of a present one. */
final class PastSnapshot implements History.Past {
  private final KeyValueStore store;
  private final Snapshot present;
  private final Snapshot past;
  private final Catalog catalog;
  private final Optional<Duration> age;

  /**
   * With an {@code age}, tables of shorter retention are refused whether or not the collector has
   * come by.
   */
  PastSnapshot(
      TransactionServices services, Snapshot present, Version version, Optional<Duration> age) {
    this.present = present;
    this.age = age;
    store = services.epoch().store();
    past = services.snapshots().at(version);
    catalog = CatalogOverlay.of(past.catalog());
  }

  @Override
  public Version version() {
    return past.version();
  }

  @Override
  public List<StoredFile> files(Table table) {
    requireRetained(table);
    return table.storages().stream()
        .flatMap(storage -> past.storage(storage).files().values().stream())
        .toList();
  }

  @Override
  public void requireRetained(Table table) {
    Duration retention = retention(table);
    if (age.filter(old -> old.compareTo(retention) > 0).isPresent() || !isKept(table)) {
      throw SqlError.of(
              SqlState.SNAPSHOT_TOO_OLD,
              "history of table \"%s\" at that time is not retained",
              table.name())
          .detail("Its retention is %s.", Retention.format(retention));
    }
  }

  boolean isKept(Table table) {
    return !Bound.HORIZON.of(store, table.oid(), present.version()).isAfter(version());
  }

  /** By the present definitions of an object and its ancestors, where they have any. */
  Duration retention(CatalogObject object) {
    CatalogObject latest = present.catalog().definition(object.oid()).orElse(object);
    return Retention.setBy(latest)
        .or(
            () ->
                present
                    .catalog()
                    .definition(latest.parent())
                    .or(() -> object(latest.parent()))
                    .map(this::retention))
        .orElse(Retention.DEFAULT);
  }

  @Override
  public Optional<CatalogObject> object(int oid) {
    return catalog.object(oid);
  }

  @Override
  public Optional<CatalogObject> child(int parent, NameSpace space, String key) {
    return catalog.child(parent, space, key);
  }

  @Override
  public List<CatalogObject> children(int parent) {
    return catalog.children(parent);
  }

  @Override
  public List<CatalogObject> dependents(int oid) {
    return catalog.dependents(oid);
  }
}
