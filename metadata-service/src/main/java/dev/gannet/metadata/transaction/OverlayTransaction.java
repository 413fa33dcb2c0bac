package dev.gannet.metadata.transaction;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.History;
import dev.gannet.metadata.Isolation;
import dev.gannet.metadata.KeyProbe;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Savepoint;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableContents;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.history.StoredHistory;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.StorageMark;
import dev.gannet.metadata.lock.HeldLocks;
import dev.gannet.metadata.sequence.SequenceCounters;
import dev.gannet.metadata.snapshot.Snapshot;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A snapshot, changes and locks. All that it shows is derived from the first two. */
public final class OverlayTransaction implements Transaction {
  private final TransactionServices services;
  private final Epoch.Pin pin;
  private final Changes changes = new Changes();
  private final HeldLocks locks;
  private final WriteAreas areas;
  private Isolation isolation = Isolation.READ_COMMITTED;
  private @Nullable Snapshot snapshot;
  private @Nullable History history;
  private boolean stale;
  private boolean over;

  public OverlayTransaction(TransactionServices services) {
    this.services = services;
    pin = services.epoch().pin();
    locks = new HeldLocks(services.locks(), pin.number());
    areas = new WriteAreas(services.objects(), services.epoch().id(), pin.number());
  }

  @Override
  public void setIsolation(Isolation isolation) {
    this.isolation = isolation;
  }

  @Override
  public void setWaiter(LockWaiter waiter) {
    locks.setWaiter(waiter);
  }

  @Override
  public void refreshSnapshot() {
    stale = true;
  }

  private Snapshot snapshot() {
    checkOpen();
    if (snapshot == null || stale) {
      snapshot = services.snapshots().take();
      stale = false;
    }
    return snapshot;
  }

  private void checkOpen() {
    if (over) {
      throw SqlError.internal("the transaction is over");
    }
  }

  private CatalogOverlay catalog() {
    return changes.catalog(snapshot());
  }

  private Optional<SqlError> edit(Edit edit) {
    return changes.define(edit, snapshot());
  }

  @Override
  public Version catalogVersion() {
    return snapshot().catalog().version();
  }

  @Override
  public boolean hasCatalogChanges() {
    return changes.definesAnything();
  }

  @Override
  public int changeCount() {
    return changes.undo().changes();
  }

  @Override
  public Optional<CatalogObject> object(int oid) {
    return catalog().object(oid);
  }

  @Override
  public Optional<CatalogObject> child(int parent, NameSpace space, String key) {
    return catalog().child(parent, space, key);
  }

  @Override
  public List<CatalogObject> children(int parent) {
    return catalog().children(parent);
  }

  @Override
  public List<CatalogObject> dependents(int oid) {
    return catalog().dependents(oid);
  }

  @Override
  public Catalog frozen() {
    return catalog().frozen();
  }

  @Override
  public long epoch() {
    return services.epoch().id();
  }

  @Override
  public SequenceCounters sequences() {
    return services.sequences();
  }

  @Override
  public int newOid() {
    return Math.toIntExact(services.oids().next());
  }

  @Override
  public long newStorage() {
    return services.storageIds().next();
  }

  @Override
  public <T extends CatalogObject> T create(T object) {
    edit(new Edit.Create(object));
    return object;
  }

  @Override
  public void createTogether(List<CatalogObject> objects, Version unchangedSince) {
    edit(new Edit.CreateTogether(List.copyOf(objects), unchangedSince));
  }

  @Override
  public History history() {
    checkOpen();
    if (history == null) {
      history = new StoredHistory(services, this::snapshot);
    }
    return history;
  }

  @Override
  public <T extends CatalogObject> T replace(T old, T replacement) {
    edit(new Edit.Replace(old, replacement));
    return replacement;
  }

  @Override
  public Optional<SqlError> dropColumn(
      Table table, StoredColumn column, boolean cascade, List<String> searchPath) {
    return edit(new Edit.Drop(List.of(table), column.id(), false, cascade, searchPath));
  }

  @Override
  public Optional<SqlError> drop(
      List<? extends CatalogObject> objects,
      boolean ifExists,
      boolean cascade,
      List<String> searchPath) {
    return edit(new Edit.Drop(List.copyOf(objects), 0, ifExists, cascade, searchPath));
  }

  @Override
  public TableContents contents(Table table) {
    if (isolation == Isolation.SERIALIZABLE) {
      changes.noteRead(table, snapshot());
    }
    return changes.contents(table, snapshot());
  }

  @Override
  public String writePrefix(Table table) {
    checkOpen();
    return areas.newPrefix(table.storages().getFirst());
  }

  @Override
  public void append(Table table, List<DataFile> files) {
    share(table, numbered(files));
    areas.wrote(files);
  }

  private List<StoredFile> numbered(List<DataFile> files) {
    return files.stream()
        .filter(file -> file.rows() > 0)
        .map(file -> new StoredFile(services.fileIds().next(), file))
        .toList();
  }

  @Override
  public void share(Table table, List<StoredFile> files) {
    if (!files.isEmpty()) {
      changes.toWrite(table, snapshot()).add(List.copyOf(files));
    }
  }

  @Override
  public void delete(Table table, Map<Long, RoaringBitmap> rows) {
    Map<Long, RoaringBitmap> some = new HashMap<>(rows);
    some.values().removeIf(RoaringBitmap::isEmpty);
    if (!some.isEmpty()) {
      Snapshot seen = snapshot();
      changes
          .toWrite(table, seen)
          .delete(
              some,
              seen,
              isolation == Isolation.READ_COMMITTED ? seen : services.snapshots().take());
    }
  }

  @Override
  public void mergeSmallWrites() {
    changes.mergeSmallWrites(services.fileIds()::next);
  }

  @Override
  public void probeAtCommit(Table table, KeyProbe probe) {
    changes.toWrite(table, snapshot()).probeWith(probe, snapshot());
  }

  @Override
  public void probeBeforeCopying(Table table, Collection<Long> files) {
    changes.writesTo(table).forEach(writes -> writes.probeBeforeCopying(files, snapshot(), table));
  }

  @Override
  public void requireUnchanged(Table table) {
    changes.noteScan(table, snapshot());
  }

  @Override
  public void requireNoLaterDeletes(Table table) {
    Version seen = snapshot().version();
    if (services
        .epoch()
        .store()
        .run(
            reader ->
                table.storages().stream()
                    .anyMatch(storage -> StorageMark.DELETE.isAfter(reader, storage, seen)))) {
      throw RowDeletes.concurrentUpdate();
    }
  }

  @Override
  public void compact(Table table, List<StoredFile> inputs, List<DataFile> outputs) {
    changes
        .toWrite(table, snapshot())
        .compact(Action.Compact.of(inputs, numbered(outputs)), snapshot());
  }

  @Override
  public boolean lock(int oid, LockMode mode, boolean wait) {
    checkOpen();
    return locks.acquire(oid, mode, wait);
  }

  @Override
  public boolean holds(int oid, LockMode mode) {
    return locks.holds(oid, mode);
  }

  @Override
  public boolean mustWaitToAppend(int oid) {
    return locks.isContended(oid, LockMode.ROW_EXCLUSIVE);
  }

  @Override
  public boolean isOwn(int oid) {
    return hasCatalogChanges() && snapshot().catalog().definition(oid).isEmpty();
  }

  @Override
  public Savepoint savepoint() {
    changes.undo().keep();
    return new Savepoint(changeCount(), locks.count(), areas.count());
  }

  @Override
  public void rollbackTo(Savepoint savepoint) {
    checkOpen();
    changes.undoAfter(savepoint.changes());
    locks.releaseAfter(savepoint.locks());
    areas.deleteAfter(savepoint.writes());
  }

  @Override
  public void commit() {
    checkOpen();
    // A probe that reads the catalog has no use for a newer snapshot.
    stale = false;
    boolean mayHaveLanded = true;
    try {
      if (changeCount() > 0) {
        new Commit(services, changes, locks).run(requireNonNull(snapshot));
      }
    } catch (SqlError e) {
      mayHaveLanded = e.state() == SqlState.TRANSACTION_RESOLUTION_UNKNOWN;
      throw e;
    } finally {
      end(mayHaveLanded);
    }
  }

  @Override
  public void close() {
    if (!over) {
      end(false);
    }
  }

  private void end(boolean keepFiles) {
    over = true;
    try (pin) {
      locks.releaseAfter(0);
      if (!keepFiles) {
        areas.deleteAll();
      }
    }
  }
}
