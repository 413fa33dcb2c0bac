package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.snapshot.AddressMap;
import dev.gannet.metadata.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * The committed rows of one storage that a transaction has deleted. It follows them through
 * compactions.
 */
final class RowDeletes {
  private final long storage;
  private Map<Long, RoaringBitmap> all = new HashMap<>();

  /** The part of {@link #all} that each statement since the first savepoint has added. */
  private final List<Map<Long, RoaringBitmap>> undoable = new ArrayList<>();

  /** The version whose addresses these are. */
  private Version addressedAt = Version.ORIGIN;

  RowDeletes(long storage) {
    this.storage = storage;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** By their addresses in a snapshot, which must not be older than the last. */
  Map<Long, RoaringBitmap> in(Snapshot snapshot) {
    if (!all.isEmpty() && !snapshot.version().equals(addressedAt)) {
      List<AddressMap> moves = moves(all, snapshot);
      all = requireLive(translate(all, moves), snapshot);
      if (!moves.isEmpty()) {
        undoable.replaceAll(rows -> translate(rows, moves));
      }
    }
    addressedAt = snapshot.version();
    return all;
  }

  /** Where they are in a later snapshot. Fails if another transaction has deleted any. */
  Map<Long, RoaringBitmap> foresee(Snapshot later) {
    return foresee(all, later);
  }

  /**
   * Adds rows by the addresses of the snapshot that was last given to {@link #in}.
   *
   * @param later a snapshot in which they must still be live
   * @param mayUndo whether {@link #undoLast} may follow
   */
  void add(Map<Long, RoaringBitmap> rows, Snapshot later, boolean mayUndo) {
    foresee(rows, later);
    rows.forEach(
        (file, positions) ->
            all.merge(file, positions, (first, second) -> RoaringBitmap.or(first, second)));
    if (mayUndo) {
      undoable.add(rows);
    }
  }

  void undoLast() {
    undoable
        .removeLast()
        .forEach(
            (file, positions) ->
                all.computeIfPresent(
                    file,
                    (_, before) -> {
                      RoaringBitmap rest = RoaringBitmap.andNot(before, positions);
                      return rest.isEmpty() ? null : rest;
                    }));
  }

  private Map<Long, RoaringBitmap> foresee(Map<Long, RoaringBitmap> rows, Snapshot later) {
    return rows.isEmpty() || later.version().equals(addressedAt)
        ? rows
        : requireLive(translate(rows, moves(rows, later)), later);
  }

  private List<AddressMap> moves(Map<Long, RoaringBitmap> rows, Snapshot later) {
    return later.storage(storage).files().keySet().containsAll(rows.keySet())
        ? List.of()
        : later.compactionsAfter(storage, addressedAt);
  }

  private static Map<Long, RoaringBitmap> translate(
      Map<Long, RoaringBitmap> rows, List<AddressMap> moves) {
    Map<Long, RoaringBitmap> moved = rows;
    for (AddressMap move : moves) {
      moved = move.translate(moved);
    }
    return moved;
  }

  private Map<Long, RoaringBitmap> requireLive(Map<Long, RoaringBitmap> rows, Snapshot snapshot) {
    Map<Long, StoredFile> files = snapshot.storage(storage).files();
    rows.forEach(
        (id, positions) -> {
          StoredFile file = files.get(id);
          if (file == null || RoaringBitmap.intersects(file.deleted(), positions)) {
            throw concurrentUpdate();
          }
        });
    return rows;
  }

  static SqlError concurrentUpdate() {
    return SqlError.of(
        SqlState.SERIALIZATION_FAILURE, "could not serialize access due to concurrent update");
  }
}
