package dev.gannet.coordinator.dispatch;

import com.google.common.hash.Hashing;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.DistinctSketch;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** The statistics of one column over some files. */
final class ColumnSum {
  private final StoredColumn column;
  private final DistinctSketch sketch = new DistinctSketch();

  /** Of the values in files that record no sketch. */
  private final DistinctSketch unsketched = new DistinctSketch();

  private long values;
  private long sketched;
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
    ColumnBounds bounds = file.bounds(column);
    nulls += bounds.nulls();
    if (bounds.nulls() == bounds.rows()) {
      return;
    }
    values += bounds.rows() - bounds.nulls();
    widen(bounds.min(), bounds.max());
    ColumnStatistics statistics = file.statistics().get(column.id());
    if (statistics == null) {
      addUnsketched(column.missing());
      return;
    }
    storedBytes += statistics.storedBytes();
    if (file.content() == null) {
      sketched += bounds.rows() - bounds.nulls();
      sketch.merge(statistics.distinctSketch());
    } else {
      FlatVector inline = InlineRows.column(file.content(), column).orElseThrow();
      for (int row = 0; row < inline.size(); row++) {
        addUnsketched(inline.get(row));
      }
    }
  }

  private void addUnsketched(@Nullable Object value) {
    if (value != null) {
      unsketched.addHashes(
          new long[] {Hashing.murmur3_128().hashInt(value.hashCode()).asLong()}, 1);
    }
  }

  /** The two sketches hash differently, so values are taken to repeat as the sketched ones do. */
  private double distinct() {
    double known = (double) Math.min(sketch.estimate(), sketched);
    double others = (double) Math.min(unsketched.estimate(), values - sketched);
    return sketched == 0 ? others : Math.max(others, known + others * known / sketched);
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

  /** The statistics if a random share of the rows is not deleted. */
  TableStatistics.Column statistics(double liveShare) {
    return new TableStatistics.Column(
        Math.round(nulls * liveShare),
        minUnknown ? null : min,
        maxUnknown ? null : max,
        Math.min(distinct(), values * liveShare),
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
