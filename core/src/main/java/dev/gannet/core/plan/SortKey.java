package dev.gannet.core.plan;

/** One column of an ordering. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
  public static SortKey ascending(int column) {
    return new SortKey(column, false, false);
  }

  /** The same direction, for another column. */
  public SortKey on(int other) {
    return new SortKey(other, descending, nullsFirst);
  }
}
