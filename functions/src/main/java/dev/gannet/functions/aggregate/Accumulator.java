package dev.gannet.functions.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.List;

/**
 * The state of one aggregate call for groups numbered from 0, updated by one thread. Vectors that
 * it is given may be in any form, and are borrowed.
 *
 * <p>After the last update, {@link #state} and {@link #result} may be called from several threads
 * at once. What they return lasts until the scratch is released or the accumulator is updated.
 */
public interface Accumulator {
  /** Makes the accumulators of one function. */
  @FunctionalInterface
  interface Factory {
    /** The types of the arguments are not given to one that will only merge states. */
    Accumulator create(List<SqlType> arguments, SqlType result);
  }

  /** Makes groups up to {@code count - 1} exist. A new group has seen no row. */
  void ensureGroups(int count);

  /** Adds row {@code i} to group {@code groups[i]}. */
  void add(int[] groups, Vector[] arguments, int rows, Scratch scratch);

  /** Adds every row to group 0, which must exist. */
  void addToOne(Vector[] arguments, int rows, Scratch scratch);

  /** Adds row {@code i} of what {@link #state} gave elsewhere to group {@code groups[i]}. */
  void merge(int[] groups, Vector[] state, int rows, Scratch scratch);

  /** The state of the given groups, in columns of the types that the function declares. */
  Vector[] state(int[] groups, int count, Scratch scratch);

  /** The aggregate's value for the given groups. */
  Vector result(int[] groups, int count, Scratch scratch);

  /** The bytes of the arrays that it holds. */
  long retainedBytes();
}
