package dev.gannet.executor.join;

import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.key.KeyBitmap;
import dev.gannet.executor.key.KeyEncoder;
import dev.gannet.executor.key.KeyFilter;
import dev.gannet.executor.key.KeyIndex;
import dev.gannet.executor.key.Partitioning;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.rows.Batches;
import dev.gannet.executor.rows.Columns;
import dev.gannet.executor.rows.Selections;
import java.util.Arrays;
import java.util.List;

/** A join's build rows, by column, with the rows of each key listed together. */
public final class JoinTable {
  /** For a row's key id, its place in the list of its key's rows, and whether it has matched. */
  static final int BYTES_PER_ROW = 13;

  private final PlanNode.Join join;
  private final Vector[] columns;

  private final int size;
  private final KeyLookup lookup;
  private final Partitioning rowsByKey;
  private final int keyedRows;

  /** Probing threads only ever set these, and they are read after all have stopped. */
  private final boolean[] matched;

  /** If the join pads probe rows, the columns have one more row, of NULLs. */
  JoinTable(PlanNode.Join join, Vector[] columns, int size, QueryMemory memory, Scratch scratch) {
    this.join = join;
    this.columns = columns;
    this.size = size;
    int[] keyOfRow = new int[size];
    lookup = index(keyOfRow, memory, scratch);
    rowsByKey = Partitioning.of(keyOfRow, size, lookup.size(), Scratch.OWNED);
    keyedRows = rowsByKey.starts()[lookup.size()];
    matched = new boolean[JoinRules.givesBuildRows(join.kind()) ? size : 0];
  }

  private KeyLookup index(int[] keyOfRow, QueryMemory memory, Scratch scratch) {
    List<JoinKey> keys = join.keys();
    if (keys.isEmpty()) {
      return new KeyLookup.Keyless(Math.min(size, 1));
    }
    if (keys.size() == 1
        && !keys.getFirst().nullsEqual()
        && columns[keys.getFirst().buildColumn()] instanceof LongVector) {
      LongVector key = integerKey(0).measured();
      if (KeyBitmap.suits(key)) {
        KeyBitmap bitmap = new KeyBitmap(key, memory);
        for (int row = 0; row < size; row++) {
          keyOfRow[row] = key.isNull(row) ? KeyIndex.ABSENT : bitmap.rank(key.values()[row]);
        }
        return new KeyLookup.Dense(bitmap);
      }
    }
    return hash(keyOfRow, memory, scratch);
  }

  private KeyLookup hash(int[] keyOfRow, QueryMemory memory, Scratch scratch) {
    List<Integer> keyColumns = join.keys().stream().map(JoinKey::buildColumn).toList();
    Batch keys = new Batch(columns, size).select(keyColumns);
    KeyEncoder encoder = new KeyEncoder(Columns.pick(join.build().types(), keyColumns), memory);
    KeyIndex index = new KeyIndex(encoder.width(), size, memory);

    Arrays.fill(keyOfRow, KeyIndex.ABSENT);
    Batches.forEachSlice(
        keys,
        scratch,
        (slice, from) -> {
          int count = slice.size();
          int[] rows = scratch.sequence(0, count);
          for (int key = 0; key < keyColumns.size(); key++) {
            if (!join.keys().get(key).nullsEqual() && slice.column(key).mayHaveNulls()) {
              count = Selections.dropNulls(slice.column(key).flatten(scratch).nulls(), rows, count);
            }
          }
          int[] ids = scratch.ints(count);
          index.add(
              encoder.encode(
                  count == slice.size() ? slice : slice.take(rows, count, scratch), scratch),
              count,
              ids,
              scratch.ints(count),
              scratch);
          for (int i = 0; i < count; i++) {
            keyOfRow[from + rows[i]] = ids[i];
          }
        });
    return new KeyLookup.Hashed(encoder, index);
  }

  /** The values of one of the join's keys, which must be of integers. */
  public LongVector integerKey(int key) {
    LongVector column = (LongVector) columns[join.keys().get(key).buildColumn()];
    return new LongVector(column.values(), column.nulls(), size, column.min(), column.max());
  }

  /** A filter that passes the probe rows which may match on one integer key. */
  public KeyFilter filter(int key, QueryMemory memory) {
    return lookup instanceof KeyLookup.Dense dense
        ? dense.bitmap()
        : KeyFilter.of(integerKey(key), memory);
  }

  /** The build rows. As a row number, this is the row of NULLs. */
  int size() {
    return size;
  }

  boolean hasNullKey() {
    return keyedRows < size;
  }

  /** Whether no row can match. */
  boolean hasNoKey() {
    return keyedRows == 0;
  }

  /** Whether each key has one row, whose place in {@link #rowsByKey} is then the key's id. */
  boolean isUnique() {
    return keyedRows == lookup.size();
  }

  KeyLookup lookup() {
    return lookup;
  }

  Partitioning rowsByKey() {
    return rowsByKey;
  }

  boolean[] matched() {
    return matched;
  }

  Vector take(int column, int[] rows, int count, Scratch scratch) {
    if (size == 1 && allZero(rows, count)) {
      return new ConstantVector(columns[column].take(rows, 1, scratch).flatten(scratch), count);
    }
    return columns[column].take(rows, count, scratch);
  }

  private static boolean allZero(int[] rows, int count) {
    int any = 0;
    for (int i = 0; i < count; i++) {
      any |= rows[i];
    }
    return count > 0 && any == 0;
  }

  void release() {
    lookup.release();
  }
}
