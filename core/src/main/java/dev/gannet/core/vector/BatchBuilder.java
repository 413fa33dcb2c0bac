package dev.gannet.core.vector;

import dev.gannet.core.type.SqlType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects copies of rows. */
public final class BatchBuilder {
  private final VectorBuilder[] columns;
  private int size;

  public BatchBuilder(List<SqlType> types) {
    columns = types.stream().map(VectorBuilder::of).toArray(VectorBuilder[]::new);
  }

  public int size() {
    return size;
  }

  public void add(Batch batch, Scratch scratch) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].addAll(batch.column(i), scratch);
    }
    size = Math.addExact(size, batch.size());
  }

  /** Adds one row of single values. */
  public void addRow(@Nullable Object... values) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].addValue(values[i]);
    }
    size++;
  }

  /** The rows so far, in flat vectors that last until {@link #clear}. */
  public Batch build() {
    return new Batch(Arrays.stream(columns).map(VectorBuilder::build).toArray(Vector[]::new), size);
  }

  public void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    size = 0;
  }

  public long retainedBytes() {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
