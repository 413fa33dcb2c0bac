package dev.gannet.formats.parquet;

import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Collects rows until they make a row group, by their number or by their bytes. */
final class RowGroupBuffer {
  /** What every value is taken to cost, besides its text. */
  private static final int SLOT_BYTES = 8;

  private final BatchBuilder rows;
  private final int maxRows;
  private final long maxBytes;
  private long bytes;

  RowGroupBuffer(List<SqlType> types, int maxRows, long maxBytes) {
    rows = new BatchBuilder(types);
    this.maxRows = maxRows;
    this.maxBytes = maxBytes;
  }

  /** Takes rows from this position on until it is full, and gives their number. */
  int add(Batch batch, int from, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    Batch offered = batch.slice(from, Math.min(batch.size() - from, maxRows - size()), scratch);
    long[] sizes = scratch.longs(offered.size());
    Arrays.fill(sizes, 0, offered.size(), (long) SLOT_BYTES * offered.columns().length);
    Vector[] flat = new Vector[offered.columns().length];
    for (int i = 0; i < flat.length; i++) {
      flat[i] = offered.column(i).flatten(scratch);
      addSizes(flat[i], sizes);
    }
    int count = 0;
    while (count < offered.size() && bytes < maxBytes) {
      bytes += sizes[count++];
    }
    rows.add(new Batch(flat, offered.size()).slice(0, count, scratch), scratch);
    scratch.release(mark);
    return count;
  }

  private static void addSizes(Vector values, long[] sizes) {
    if (values instanceof BytesVector text) {
      for (int i = 0; i < text.size(); i++) {
        sizes[i] += text.isNull(i) ? 0 : text.lengths()[i];
      }
    } else if (values instanceof ObjectVector numerics) {
      for (int i = 0; i < numerics.size(); i++) {
        Numeric value = numerics.get(i);
        sizes[i] +=
            value == null ? 0 : (long) value.decimal().precision() + value.decimal().scale();
      }
    }
  }

  int size() {
    return rows.size();
  }

  boolean isFull() {
    return size() == maxRows || bytes >= maxBytes;
  }

  /** The rows so far, in flat vectors that last until {@link #clear}. */
  Batch build() {
    return rows.build();
  }

  void clear() {
    rows.clear();
    bytes = 0;
  }

  long retainedBytes() {
    return rows.retainedBytes();
  }
}
