package dev.gannet.executor.aggregate;

import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.KeyEncoder;
import dev.gannet.executor.key.KeyIndex;
import dev.gannet.executor.memory.KeptRows;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.rows.Batches;
import dev.gannet.executor.rows.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers groups from 0 and keeps the key values that each was first seen with.
 *
 * <p>Text is costly to hash, and often follows from the other keys, as a name does from an id. So a
 * text key is only compared with its group's, until a row shows that it must be indexed too.
 */
final class GroupTable {
  private final List<SqlType> types;
  private final QueryMemory memory;
  private final Reservation reservation;
  private final List<Integer> indexed = new ArrayList<>();
  private final List<Integer> compared = new ArrayList<>();
  private KeyEncoder encoder;
  private KeyIndex index;
  private KeptRows keys;

  /** Prepares for about this many groups. */
  GroupTable(List<SqlType> types, int expected, QueryMemory memory) {
    this.types = types;
    this.memory = memory;
    reservation = memory.reservation();
    for (int column = 0; column < types.size(); column++) {
      (types.get(column).representation() == Representation.BYTES ? compared : indexed).add(column);
    }
    if (indexed.isEmpty() && !compared.isEmpty()) {
      indexed.add(compared.removeFirst());
    }
    encoder = new KeyEncoder(Columns.pick(types, indexed), memory);
    index = new KeyIndex(encoder.width(), expected, memory);
    keys = new KeptRows(types, expected);
  }

  int size() {
    return index.size();
  }

  /** The columns that have been enough to tell its groups apart. */
  List<Integer> indexed() {
    return indexed;
  }

  /** The group of each row. */
  int[] add(Batch rows, Scratch scratch) {
    return add(rows, scratch.ints(rows.size()), scratch);
  }

  /** The same; {@code firsts} gets the rows that began new groups, as many as the size grows by. */
  int[] add(Batch rows, int[] firsts, Scratch scratch) {
    int[] groups = scratch.ints(rows.size());
    int[] fresh = scratch.ints(rows.size());
    int before = size();
    do {
      int known = size();
      index.add(encoder.encode(rows.select(indexed), scratch), rows.size(), groups, fresh, scratch);
      int added = size() - known;
      if (added > 0) {
        System.arraycopy(fresh, 0, firsts, known - before, added);
        keys.add(added == rows.size() ? rows : rows.take(fresh, added, scratch), scratch);
        reservation.coverGrowth(keys.retainedBytes());
      }
    } while (size() - before < rows.size() && indexADifferingColumn(rows, groups, scratch));
    return groups;
  }

  private boolean indexADifferingColumn(Batch rows, int[] groups, Scratch scratch) {
    for (int i = 0; i < compared.size(); i++) {
      int column = compared.get(i);
      Scratch.Mark mark = scratch.mark();
      boolean same =
          identical(
              (BytesVector) rows.column(column).flatten(scratch),
              (BytesVector)
                  keys.column(column).take(groups, rows.size(), scratch).flatten(scratch));
      scratch.release(mark);
      if (!same) {
        indexed.add(compared.remove(/* index */ i));
        reindex(scratch);
        return true;
      }
    }
    return false;
  }

  private static boolean identical(BytesVector left, BytesVector right) {
    for (int i = 0; i < left.size(); i++) {
      int a = left.starts()[i];
      int b = right.starts()[i];
      if (left.isNull(i) != right.isNull(i)
          || (!left.isNull(i)
              && !Arrays.equals(
                  left.data(),
                  a,
                  a + left.lengths()[i],
                  right.data(),
                  b,
                  b + right.lengths()[i]))) {
        return false;
      }
    }
    return true;
  }

  /** Groups that differed on fewer columns still differ, so each gets its number again. */
  private void reindex(Scratch scratch) {
    Batch known = keys.build().select(indexed);
    encoder.release();
    index.release();
    encoder = new KeyEncoder(Columns.pick(types, indexed), memory);
    index = new KeyIndex(encoder.width(), known.size(), memory);
    Batches.forEachSlice(
        known,
        scratch,
        (slice, _) ->
            index.add(
                encoder.encode(slice, scratch),
                slice.size(),
                scratch.ints(slice.size()),
                scratch.ints(slice.size()),
                scratch));
  }

  /** The keys by group. */
  Batch keys() {
    return keys.build();
  }

  /** Frees what only adding needs. */
  void seal() {
    encoder.release();
    index.release();
    reservation.set(keys.retainedBytes());
  }

  void release() {
    keys = new KeptRows(types, 0);
    seal();
  }
}
