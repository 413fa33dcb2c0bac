package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state is its result so far, such as a sum or a minimum, so that merging is
 * adding. NULLs are dropped here, and the loops of subclasses never test for them.
 */
abstract class Reduction extends GroupArrays {
  /** Takes in at least one value, none of them NULL. */
  abstract void reduce(int[] groups, FlatVector values, Scratch scratch);

  /** As {@link #reduce}, for group 0. */
  void reduceToOne(FlatVector values, Scratch scratch) {
    reduce(firstGroup(values.size(), scratch), values, scratch);
  }

  @Override
  public final void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    take(groups, arguments[0], rows, scratch);
  }

  @Override
  public final void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    take(null, arguments[0], rows, scratch);
  }

  @Override
  public final void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    take(groups, state[0], rows, scratch);
  }

  @Override
  public final Vector[] state(int[] groups, int count, Scratch scratch) {
    return new Vector[] {result(groups, count, scratch)};
  }

  private void take(int @Nullable [] groups, Vector input, int rows, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    FlatVector values = input.flatten(scratch);
    boolean[] nulls = values.nulls();
    if (nulls != null) {
      int[] present = scratch.ints(rows);
      int count = 0;
      for (int i = 0; i < rows; i++) {
        present[count] = i;
        count += nulls[i] ? 0 : 1;
      }
      values = values.take(present, count, scratch);
      groups = groups == null ? null : Gather.ints(groups, present, count, scratch);
    }
    if (values.size() > 0 && groups == null) {
      reduceToOne(values, scratch);
    } else if (values.size() > 0 && groups != null) {
      reduce(groups, values, scratch);
    }
    scratch.release(mark);
  }

  /** NULL flags for the groups that have seen no value. */
  static boolean @Nullable [] unseen(boolean[] seen, int[] groups, int count, Scratch scratch) {
    boolean[] nulls = scratch.booleans(count);
    boolean any = false;
    for (int i = 0; i < count; i++) {
      nulls[i] = !seen[groups[i]];
      any |= nulls[i];
    }
    return any ? nulls : null;
  }
}
