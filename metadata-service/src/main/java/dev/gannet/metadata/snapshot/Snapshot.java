package dev.gannet.metadata.snapshot;

import dev.gannet.metadata.TableContents;
import dev.gannet.metadata.Version;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** All that was committed up to one version. */
public final class Snapshot {
  private final Version version;
  private final CatalogSnapshot catalog;
  private final StorageLog log;
  private final Map<Long, TableContents> storages = new ConcurrentHashMap<>();

  Snapshot(Version version, CatalogSnapshot catalog, StorageLog log) {
    this.version = version;
    this.catalog = catalog;
    this.log = log;
  }

  public Version version() {
    return version;
  }

  public CatalogSnapshot catalog() {
    return catalog;
  }

  public TableContents storage(long id) {
    return storages.computeIfAbsent(id, storage -> log.read(storage, version));
  }
}
