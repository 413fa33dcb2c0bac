package dev.gannet.executor.memory;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.List;

/** Copies of rows, in columns that only grow. */
public final class KeptRows {
  private final List<KeptColumn> columns;
  private int size;

  public KeptRows(List<SqlType> types, int expectedRows) {
    columns = types.stream().map(type -> new KeptColumn(type, expectedRows)).toList();
  }

  public int size() {
    return size;
  }

  public void add(Batch batch, Scratch scratch) {
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(batch.column(i), scratch);
    }
    size += batch.size();
  }

  public Vector column(int index) {
    return columns.get(index).build();
  }

  public Batch build() {
    return new Batch(columns.stream().map(KeptColumn::build).toArray(Vector[]::new), size);
  }

  public long retainedBytes() {
    long bytes = 0;
    for (KeptColumn column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
