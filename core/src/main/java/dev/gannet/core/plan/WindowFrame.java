package dev.gannet.core.plan;

import java.util.function.IntUnaryOperator;

/**
 * The rows of its partition that a window call sees from one row.
 *
 * @param rangeKey for RANGE with an offset, the column that holds the sort key in the type of the
 *     bounds' edges; otherwise {@link #NONE}
 */
public record WindowFrame(Unit unit, Bound start, Bound end, Exclusion exclusion, int rangeKey) {
  /** In place of a column. */
  public static final int NONE = -1;

  /** From the start of the partition through the row's peers. */
  public static final WindowFrame DEFAULT =
      new WindowFrame(
          Unit.RANGE,
          new Bound(Place.UNBOUNDED_PRECEDING, NONE, NONE),
          new Bound(Place.CURRENT_ROW, NONE, NONE),
          Exclusion.NO_OTHERS,
          NONE);

  /** What an offset counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where a bound lies, from first to last. */
  public enum Place {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /** Which rows between the bounds are left out. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /**
   * One end.
   *
   * @param offset a column that is the same throughout a partition, or {@link #NONE}
   * @param edge for RANGE, the column that holds the sort key moved by the offset
   */
  public record Bound(Place place, int offset, int edge) {
    Bound remap(IntUnaryOperator columns) {
      return new Bound(place, remapped(offset, columns), remapped(edge, columns));
    }
  }

  WindowFrame remap(IntUnaryOperator columns) {
    return new WindowFrame(
        unit, start.remap(columns), end.remap(columns), exclusion, remapped(rangeKey, columns));
  }

  static int remapped(int column, IntUnaryOperator columns) {
    return column == NONE ? NONE : columns.applyAsInt(column);
  }
}
