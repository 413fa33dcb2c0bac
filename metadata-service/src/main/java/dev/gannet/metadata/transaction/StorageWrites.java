package dev.gannet.metadata.transaction;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.KeyProbe;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What one transaction has done to the rows of one storage. Each change notes how to undo it. */
final class StorageWrites {
  private static final int MERGE_EVERY_FILES = 32;

  private final long storage;
  private final int table;
  private final UndoLog undo;
  private final SequencedMap<Long, StoredFile> added = new LinkedHashMap<>();
  private final RowDeletes deleted;
  private int addedSinceMerge;
  private Action.@Nullable Compact compaction;
  private Version compactedAt = Version.ORIGIN;
  private @Nullable KeyProbe probe;

  /** The committed files in which the transaction's keys have been looked for. */
  private Set<Long> probed = Set.of();

  StorageWrites(long storage, int table, UndoLog undo) {
    this.storage = storage;
    this.table = table;
    this.undo = undo;
    deleted = new RowDeletes(storage);
  }

  long storage() {
    return storage;
  }

  /** The OID of the table that has the storage. */
  int table() {
    return table;
  }

  boolean changesRows() {
    return !added.isEmpty() || deletes();
  }

  boolean deletes() {
    return !deleted.isEmpty();
  }

  boolean compacts() {
    return compaction != null;
  }

  boolean probes() {
    return probe != null && !added.isEmpty();
  }

  /** Whether a probe may take long, so that it had better not keep others waiting. */
  boolean probesMuch() {
    return probes()
        && added.values().stream().anyMatch(file -> file.data().format() != DataFile.Format.INLINE);
  }

  void add(List<StoredFile> files) {
    requireNoCompaction();
    files.forEach(file -> added.put(file.id(), file));
    addedSinceMerge += files.size();
    undo.add(() -> files.forEach(file -> added.remove(file.id())));
  }

  /** Now and then, makes one inline file of as many of the last as fit. */
  void mergeSmall(List<StoredColumn> columns, LongSupplier fileIds) {
    if (addedSinceMerge < MERGE_EVERY_FILES) {
      return;
    }
    addedSinceMerge = 0;
    List<StoredFile> last = InlineMerge.mergeable(added.sequencedValues().reversed());
    if (last.size() > 1) {
      StoredFile merged = new StoredFile(fileIds.getAsLong(), InlineMerge.merge(last, columns));
      last.forEach(file -> added.remove(file.id()));
      added.put(merged.id(), merged);
      undo.add(
          () -> {
            added.remove(merged.id());
            last.forEach(file -> added.put(file.id(), file));
          });
    }
  }

  /**
   * Deletes rows that the transaction sees in a snapshot.
   *
   * @param later a snapshot in which they must still be live
   */
  void delete(Map<Long, RoaringBitmap> rows, Snapshot snapshot, Snapshot later) {
    requireNoCompaction();
    Map<Long, RoaringBitmap> before = deleted.in(snapshot);
    Map<Long, RoaringBitmap> committed = new HashMap<>();
    List<StoredFile> own = new ArrayList<>();
    rows.forEach(
        (id, positions) -> {
          StoredFile file =
              added.containsKey(id)
                  ? added.get(id)
                  : without(snapshot.storage(storage).files().get(id), before);
          if (file == null
              || Integer.toUnsignedLong(positions.last()) >= file.data().rows()
              || RoaringBitmap.intersects(file.deleted(), positions)) {
            throw SqlError.internal(
                "the rows to delete from file %d are not live rows of relation %d", id, table);
          } else if (added.containsKey(id)) {
            own.add(file);
          } else {
            committed.put(id, positions);
          }
        });
    deleted.add(committed, later, undo.isKept());
    own.forEach(file -> added.compute(file.id(), (_, _) -> without(file, rows)));
    undo.add(
        () -> {
          own.forEach(file -> added.put(file.id(), file));
          deleted.undoLast();
        });
  }

  void compact(Action.Compact action, Snapshot snapshot) {
    requireNoCompaction();
    if (changesRows()) {
      throw SqlError.internal("relation %d is compacted by a transaction that changed it", table);
    }
    compaction = action;
    compactedAt = snapshot.version();
    undo.add(() -> compaction = null);
  }

  private void requireNoCompaction() {
    if (compaction != null) {
      throw SqlError.internal("relation %d is changed by a transaction that compacted it", table);
    }
  }

  void probeWith(KeyProbe next, Snapshot snapshot) {
    KeyProbe previous = probe;
    if (previous == null) {
      probed = snapshot.storage(storage).files().keySet();
    }
    probe = next;
    undo.add(() -> probe = previous);
  }

  void probeBeforeCopying(Collection<Long> files, Snapshot snapshot, Table definition) {
    if (probes() && files.stream().anyMatch(id -> !probed.contains(id) && !added.containsKey(id))) {
      Set<Long> before = probed;
      probeUpTo(snapshot, definition, deleted.in(snapshot));
      // A rollback may bring back rows that this probe did not see.
      undo.add(() -> probed = before);
    }
  }

  private void probeUpTo(Snapshot snapshot, Table definition, Map<Long, RoaringBitmap> gone) {
    Map<Long, StoredFile> files = snapshot.storage(storage).files();
    List<StoredFile> others =
        without(files.values().stream().filter(file -> !probed.contains(file.id())).toList(), gone);
    if (!others.isEmpty()) {
      requireNonNull(probe).check(definition, List.copyOf(added.values()), others);
    }
    probed = files.keySet();
  }

  /** The storage's files with these writes on top. */
  List<StoredFile> files(Snapshot snapshot) {
    List<StoredFile> files =
        without(snapshot.storage(storage).files().values(), deleted.in(snapshot));
    files.addAll(added.values());
    return files;
  }

  /**
   * The log entry that makes these writes on top of a later snapshot, unless they clash with it.
   */
  LogEntry entry(Snapshot later, Table committedAs) {
    if (compaction != null) {
      requireNotMoved(compaction, later, committedAs);
      return new LogEntry(this, List.of(compaction), Set.of());
    }
    Map<Long, RoaringBitmap> gone = deleted.foresee(later);
    if (probes()) {
      probeUpTo(later, committedAs, gone);
    }
    List<Action> actions = new ArrayList<>();
    new TreeMap<>(gone)
        .forEach((file, positions) -> actions.add(new Action.DeleteRows(file, positions)));
    added.values().forEach(file -> actions.add(new Action.AddFile(file)));
    return new LogEntry(
        this, actions, probes() ? KeyHashes.of(committedAs, added.values()) : Set.of());
  }

  /** An input may have lost all its rows meanwhile, but they must not have moved elsewhere. */
  private void requireNotMoved(Action.Compact action, Snapshot later, Table committedAs) {
    Map<Long, StoredFile> files = later.storage(storage).files();
    List<Long> gone =
        action.inputs().stream()
            .map(Action.Compact.Input::file)
            .filter(id -> !files.containsKey(id))
            .toList();
    if (!gone.isEmpty()
        && later.compactionsAfter(storage, compactedAt).stream()
            .anyMatch(other -> gone.stream().anyMatch(other::moves))) {
      throw SqlError.of(
          SqlState.SERIALIZATION_FAILURE,
          "another transaction has compacted \"%s\"",
          committedAs.name());
    }
  }

  private static List<StoredFile> without(
      Collection<StoredFile> files, Map<Long, RoaringBitmap> rows) {
    List<StoredFile> rest = new ArrayList<>(files.size());
    for (StoredFile file : files) {
      StoredFile left = without(file, rows);
      if (left != null) {
        rest.add(left);
      }
    }
    return rest;
  }

  /** What is left of a file, if anything. */
  private static @Nullable StoredFile without(
      @Nullable StoredFile file, Map<Long, RoaringBitmap> rows) {
    RoaringBitmap positions = file == null ? null : rows.get(file.id());
    if (file == null || positions == null) {
      return file;
    }
    StoredFile rest = file.without(positions);
    return rest.liveRows() == 0 ? null : rest;
  }
}
