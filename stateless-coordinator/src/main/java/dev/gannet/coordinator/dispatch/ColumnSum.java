package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Values;
import dev.gannet.formats.DistinctSketch;
import org.jspecify.annotations.Nullable;

/** The statistics of one column over some files. */
final class ColumnSum {
  private final StoredColumn column;
  private final DistinctSketch sketch = new DistinctSketch();
  private long values;
  private long nulls;
  private long storedBytes;
  private @Nullable Object min;
  private @Nullable Object max;
  private boolean minUnknown;
  private boolean maxUnknown;

  ColumnSum(StoredColumn column) {
    this.column = column;
  }

  int id() {
    return column.id();
  }

  void add(DataFile file) {
    ColumnStatistics statistics = file.statistics().get(column.id());
    if (statistics == null) {
      // The file is older than the column.
      nulls += file.rows();
      return;
    }
    ColumnBounds bounds = statistics.bounds();
    nulls += bounds.nulls();
    if (bounds.nulls() < bounds.rows()) {
      values += bounds.rows() - bounds.nulls();
      storedBytes += statistics.storedBytes();
      sketch.merge(statistics.distinctSketch());
      widen(bounds.min(), bounds.max());
    }
  }

  private void widen(@Nullable Object low, @Nullable Object high) {
    minUnknown |= low == null;
    maxUnknown |= high == null;
    if (low != null && (min == null || Values.compare(low, min) < 0)) {
      min = low;
    }
    if (high != null && (max == null || Values.compare(high, max) > 0)) {
      max = high;
    }
  }

  TableStatistics.Column statistics() {
    return new TableStatistics.Column(
        nulls,
        minUnknown ? null : min,
        maxUnknown ? null : max,
        (double) Math.min(sketch.estimate(), values),
        averageWidth());
  }

  private double averageWidth() {
    return switch (column.type().representation()) {
      case LONG, DOUBLE, INTERVAL -> column.type().kind().wireLength();
      case NUMERIC -> Long.BYTES;
      // Stored bytes are compressed, so the two values that we know may say more.
      case BYTES ->
          Math.max((double) storedBytes / Math.max(1, values), (length(min) + length(max)) / 2.0);
    };
  }

  private static int length(@Nullable Object value) {
    return value instanceof Bytes bytes ? bytes.length() : 0;
  }
}
