package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableContents;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.snapshot.Snapshot;
import dev.gannet.metadata.snapshot.StorageState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a transaction will commit, and what that rests on. */
final class Changes {
  private final UndoLog undo = new UndoLog();
  private final List<Edit> edits = new ArrayList<>();
  private final Map<Long, StorageWrites> storages = new LinkedHashMap<>();

  /** The definition that each storage was last written for. */
  private final Map<Long, Table> writtenAs = new HashMap<>();

  /**
   * The storages that have been written to since small writes were last merged, with their tables
   * then.
   */
  private final Map<Long, Table> lastWritten = new HashMap<>();

  private final List<ReadCheck> scans = new ArrayList<>();

  /**
   * What a SERIALIZABLE transaction has read, by storages. A rollback to a savepoint unreads
   * nothing.
   */
  private final Map<List<Long>, ReadCheck> reads = new LinkedHashMap<>();

  private @Nullable CatalogOverlay overlay;
  private int definitions;

  void undoAfter(int count) {
    undo.undoAfter(count);
    // Their definitions may be among what is undone.
    lastWritten.clear();
  }

  UndoLog undo() {
    return undo;
  }

  boolean definesAnything() {
    return definitions > 0;
  }

  int definitions() {
    return definitions;
  }

  /** A snapshot's catalog with the edits on top. Fails if they no longer fit it. */
  CatalogOverlay catalog(Snapshot snapshot) {
    if (overlay == null || !overlay.baseVersion().equals(snapshot.catalog().version())) {
      overlay = replay(snapshot);
    }
    return overlay;
  }

  /** Like {@link #catalog}, for a snapshot that the transaction does not read in. */
  CatalogOverlay foresee(Snapshot later) {
    return overlay != null && overlay.baseVersion().equals(later.catalog().version())
        ? overlay
        : replay(later);
  }

  private CatalogOverlay replay(Snapshot snapshot) {
    CatalogOverlay catalog = new CatalogOverlay(snapshot.catalog());
    edits.forEach(edit -> CatalogRules.apply(edit, catalog));
    return catalog;
  }

  /** Changes the catalog, and gives the notice for the client. */
  Optional<SqlError> define(Edit edit, Snapshot snapshot) {
    Optional<SqlError> notice;
    try {
      notice = CatalogRules.apply(edit, catalog(snapshot));
    } catch (RuntimeException e) {
      overlay = null; // It may be half changed.
      throw e;
    }
    edits.add(edit);
    definitions++;
    undo.add(
        () -> {
          edits.removeLast();
          definitions--;
          overlay = null;
        });
    return notice;
  }

  /**
   * The writes to a table's storage, which from here on commit only if the table still fits them.
   */
  StorageWrites toWrite(Table table, Snapshot snapshot) {
    long storage = table.storages().getFirst();
    Table previous = writtenAs.get(storage);
    Edit.Write write = new Edit.Write(table, storage);
    CatalogRules.apply(write, catalog(snapshot));
    if (previous == null || previous.schemaVersion() != table.schemaVersion()) {
      edits.add(write);
      writtenAs.put(storage, table);
      undo.add(
          () -> {
            edits.removeLast();
            writtenAs.compute(storage, (_, _) -> previous);
          });
    }
    lastWritten.put(storage, table);
    return storages.computeIfAbsent(storage, _ -> new StorageWrites(storage, table.oid(), undo));
  }

  /** A table's files in a snapshot, with the writes on top. */
  TableContents contents(Table table, Snapshot snapshot) {
    List<StoredFile> files = new ArrayList<>();
    Version version = Version.ORIGIN;
    boolean uncommitted = false;
    for (long storage : table.storages()) {
      StorageState committed = snapshot.storage(storage);
      StorageWrites own = storages.get(storage);
      if (own != null && own.changesRows()) {
        files.addAll(own.files(snapshot));
        uncommitted = true;
      } else {
        files.addAll(committed.files().values());
      }
      version = Collections.max(List.of(version, committed.version()));
    }
    return new TableContents(version, uncommitted, Collections.unmodifiableList(files));
  }

  /** Merges the inline files of the storages that have gathered many. */
  void mergeSmallWrites(LongSupplier fileIds) {
    lastWritten.forEach(
        (storage, table) -> {
          StorageWrites writes = Objects.requireNonNull(storages.get(storage));
          writes.mergeSmall(table.columns(), fileIds);
        });
    lastWritten.clear();
  }

  List<StorageWrites> writesTo(Table table) {
    return table.storages().stream().filter(storages::containsKey).map(storages::get).toList();
  }

  List<StorageWrites> writes() {
    return storages.values().stream()
        .filter(writes -> writes.changesRows() || writes.compacts())
        .toList();
  }

  void noteScan(Table table, Snapshot snapshot) {
    scans.add(new ReadCheck(table, snapshot));
    undo.add(scans::removeLast);
  }

  void noteRead(Table table, Snapshot snapshot) {
    reads.computeIfAbsent(table.storages(), _ -> new ReadCheck(table, snapshot));
  }

  List<ReadCheck> readChecks() {
    return Stream.concat(scans.stream(), reads.values().stream()).toList();
  }
}
