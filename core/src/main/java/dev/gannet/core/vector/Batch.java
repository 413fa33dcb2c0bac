package dev.gannet.core.vector;

import java.util.List;

/** Some rows, by column. It may have rows and no columns. */
public record Batch(Vector[] columns, int size) {
  /** The rows in a full batch, unless a query asks for fewer. */
  public static final int DEFAULT_ROWS = 2048;

  public Vector column(int index) {
    return columns[index];
  }

  public Batch take(int[] rows, int count, Scratch scratch) {
    Vector[] taken = new Vector[columns.length];
    for (int i = 0; i < taken.length; i++) {
      taken[i] = columns[i].take(rows, count, scratch);
    }
    return new Batch(taken, count);
  }

  public Batch slice(int from, int count, Scratch scratch) {
    return from == 0 && count == size ? this : take(scratch.sequence(from, count), count, scratch);
  }

  /** The given columns, in that order. */
  public Batch select(List<Integer> indexes) {
    Vector[] selected = new Vector[indexes.size()];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = columns[indexes.get(i)];
    }
    return new Batch(selected, size);
  }
}
