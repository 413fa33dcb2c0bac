package dev.gannet.coordinator.statement;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that may still be being computed. Closing it stops the work. */
public interface RowSource extends AutoCloseable {
  /** Rows that are already known. */
  static RowSource ofText(int columns, List<List<String>> rows) {
    BatchBuilder batch = new BatchBuilder(Collections.nCopies(columns, SqlType.TEXT));
    rows.forEach(row -> batch.addRow(row.stream().map(Bytes::of).toArray()));
    return new ArrayDeque<>(List.of(batch.build()))::poll;
  }

  /** Waits for a batch, which lasts until the next call. After the last it gives null. */
  @Nullable Batch next();

  @Override
  default void close() {}
}
