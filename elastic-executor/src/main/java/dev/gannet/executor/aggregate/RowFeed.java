package dev.gannet.executor.aggregate;

import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.functions.aggregate.Accumulator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands rows that are held in memory to an accumulator, a batch at a time and in order. */
public final class RowFeed {
  private final Batch source;
  private final boolean states;
  private final boolean @Nullable [] passes;
  private final TaskContext context;
  private final Scratch scratch;
  private final int[] groups = new int[Batch.DEFAULT_ROWS];
  private final int[] rows = new int[Batch.DEFAULT_ROWS];
  private int count;

  private RowFeed(
      Batch source,
      boolean states,
      boolean @Nullable [] passes,
      TaskContext context,
      Scratch scratch) {
    this.source = source;
    this.states = states;
    this.passes = passes;
    this.context = context;
    this.scratch = scratch;
  }

  /** A feed of a call's arguments, which skips the rows that its filter, if it has one, rejects. */
  public static RowFeed ofArguments(
      Batch rows, List<Integer> arguments, int filterColumn, TaskContext context, Scratch scratch) {
    boolean[] passes = null;
    if (filterColumn != AggregateCall.NO_FILTER) {
      LongVector filter = (LongVector) rows.column(filterColumn).flatten(Scratch.OWNED);
      passes = new boolean[rows.size()];
      for (int row = 0; row < passes.length; row++) {
        passes[row] = !filter.isNull(row) && filter.values()[row] != 0;
      }
    }
    return new RowFeed(rows.select(arguments), false, passes, context, scratch);
  }

  /** A feed of partial states. */
  public static RowFeed ofStates(Batch states, TaskContext context, Scratch scratch) {
    return new RowFeed(states, true, null, context, scratch);
  }

  boolean passes(int row) {
    return passes == null || passes[row];
  }

  /** Adds a range of rows to a group, by the next {@link #flush} at the latest. */
  public void add(Accumulator target, int group, int from, int to) {
    for (int row = from; row < to; row++) {
      groups[count] = group;
      rows[count] = row;
      count += passes(row) ? 1 : 0;
      if (count == rows.length) {
        flush(target);
      }
    }
  }

  public void flush(Accumulator target) {
    if (count == 0) {
      return;
    }
    context.checkAlive();
    Scratch.Mark mark = scratch.mark();
    Vector[] columns = source.take(rows, count, scratch).columns();
    if (states) {
      target.merge(groups, columns, count, scratch);
    } else {
      target.add(groups, columns, count, scratch);
    }
    scratch.release(mark);
    count = 0;
  }

  /** Appends the results of an accumulator's first groups. */
  public static void results(Accumulator from, int groups, VectorBuilder to, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    to.addAll(from.result(scratch.sequence(0, groups), groups, scratch), scratch);
    scratch.release(mark);
  }
}
