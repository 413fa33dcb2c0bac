package dev.gannet.metadata.snapshot;

import dev.gannet.metadata.Version;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** All that was committed up to one version. */
public final class Snapshot {
  private final Version version;
  private final CatalogSnapshot catalog;
  private final StorageLog log;
  private final Map<Long, StorageState> storages = new ConcurrentHashMap<>();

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

  public StorageState storage(long id) {
    return storages.computeIfAbsent(id, storage -> log.read(storage, version));
  }

  /** How rows of a storage have moved since an earlier version, oldest first. */
  public List<AddressMap> compactionsAfter(long storage, Version earlier) {
    return log.compactions(storage, earlier, version);
  }
}
