package dev.gannet.coordinator.optimizer;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is believed about a table. It may be stale or wrong without making a plan incorrect.
 *
 * @param columns by column id; a column may be missing
 */
public record TableStatistics(long rows, Map<Integer, Column> columns) {
  /**
   * What is believed about one column.
   *
   * @param distinct the number of different values other than NULL, or 0 if unknown
   * @param averageWidth in bytes
   */
  public record Column(
      long nulls,
      @Nullable Object min,
      @Nullable Object max,
      double distinct,
      double averageWidth) {}
}
