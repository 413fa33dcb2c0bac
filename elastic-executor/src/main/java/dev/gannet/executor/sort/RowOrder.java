package dev.gannet.executor.sort;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.compare.ComparisonKeys;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Compares rows by sort keys, whatever the forms of their vectors. */
public final class RowOrder {
  private final SortKey[] keys;
  private final List<SqlType> types;

  /** The types are those of all the columns. */
  public RowOrder(List<SortKey> keys, List<SqlType> types) {
    this.keys = keys.toArray(SortKey[]::new);
    this.types = types;
  }

  /** The order that brings the rows of equal keys together, and then follows other keys. */
  public static RowOrder within(List<Integer> keys, List<SortKey> order, List<SqlType> types) {
    return new RowOrder(
        Stream.concat(keys.stream().map(SortKey::ascending), order.stream()).toList(), types);
  }

  /** A sorted copy of some rows. Those that tie keep their order. */
  public Batch sort(Batch rows) {
    return keys.length == 0
        ? rows
        : rows.take(RowSorter.sort(this, rows), rows.size(), Scratch.OWNED);
  }

  List<SqlType> types() {
    return types;
  }

  SortKey key(int index) {
    return keys[index];
  }

  /** A batch's key columns, as {@link #compare} takes them. */
  public FlatVector[] keysOf(Batch batch, Scratch scratch) {
    FlatVector[] columns = new FlatVector[keys.length];
    for (int i = 0; i < keys.length; i++) {
      FlatVector column = batch.column(keys[i].column()).flatten(scratch);
      columns[i] =
          column instanceof BytesVector bytes
              ? ComparisonKeys.of(bytes, types.get(keys[i].column()), scratch)
              : column;
    }
    return columns;
  }

  public int compare(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
    for (int i = 0; i < keys.length; i++) {
      boolean leftNull = left[i].isNull(leftRow);
      if (leftNull != right[i].isNull(rightRow)) {
        return leftNull == keys[i].nullsFirst() ? -1 : 1;
      }
      int order = leftNull ? 0 : compareValues(left[i], leftRow, right[i], rightRow);
      if (order != 0) {
        return keys[i].descending() == order < 0 ? 1 : -1;
      }
    }
    return 0;
  }

  private static int compareValues(FlatVector left, int i, FlatVector right, int j) {
    if (left instanceof LongVector a && right instanceof LongVector b) {
      return Long.compare(a.values()[i], b.values()[j]);
    } else if (left instanceof Decimal64Vector a
        && right instanceof Decimal64Vector b
        && a.scale() == b.scale()) {
      return Long.compare(a.unscaled().values()[i], b.unscaled().values()[j]);
    } else if (left instanceof BytesVector a && right instanceof BytesVector b) {
      return Arrays.compareUnsigned(
          a.data(),
          a.starts()[i],
          a.starts()[i] + a.lengths()[i],
          b.data(),
          b.starts()[j],
          b.starts()[j] + b.lengths()[j]);
    } else if (left instanceof DoubleVector a && right instanceof DoubleVector b) {
      return Values.compareDoubles(a.values()[i], b.values()[j]);
    }
    return Values.compare(requireNonNull(left.get(i)), requireNonNull(right.get(j)));
  }
}
