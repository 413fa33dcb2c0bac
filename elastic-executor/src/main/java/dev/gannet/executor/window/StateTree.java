package dev.gannet.executor.window;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.aggregate.RowFeed;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.functions.aggregate.Accumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * An aggregate's partial states for aligned blocks of rows, and for blocks of blocks, so that a
 * range of any length takes a logarithmic number of merges. A level is built when it is first used.
 */
final class StateTree {
  private static final int FAN_OUT = 16;

  /** A range this short is added as it is, which also keeps the order of floating-point sums. */
  private static final int MAX_DIRECT = 2 * FAN_OUT;

  /** The rows, or the states of the blocks of the level below. */
  private record Level(RowFeed feed, int size) {}

  private final List<Level> levels = new ArrayList<>();
  private final List<SqlType> stateTypes;
  private final Supplier<Accumulator> accumulators;
  private final TaskContext context;
  private final Scratch scratch;
  private long retainedBytes;

  StateTree(
      RowFeed rows,
      int size,
      List<SqlType> stateTypes,
      Supplier<Accumulator> accumulators,
      TaskContext context,
      Scratch scratch) {
    this.stateTypes = stateTypes;
    this.accumulators = accumulators;
    this.context = context;
    this.scratch = scratch;
    levels.add(new Level(rows, size));
  }

  long retainedBytes() {
    return retainedBytes;
  }

  /** Adds rows {@code from[i]} up to {@code to[i]} to group {@code i}, in their order. */
  void addRanges(Accumulator target, int[] from, int[] to) {
    addRanges(target, from, to, 0);
  }

  private void addRanges(Accumulator target, int[] from, int[] to, int depth) {
    RowFeed feed = level(depth).feed();
    int[] firstBlock = new int[from.length];
    int[] endBlock = new int[from.length];
    boolean anyLong = false;
    for (int group = 0; group < from.length; group++) {
      if (to[group] - from[group] <= MAX_DIRECT) {
        feed.add(target, group, from[group], to[group]);
      } else {
        firstBlock[group] = Math.ceilDiv(from[group], FAN_OUT);
        endBlock[group] = to[group] / FAN_OUT;
        feed.add(target, group, from[group], firstBlock[group] * FAN_OUT);
        anyLong = true;
      }
    }
    feed.flush(target);
    if (anyLong) {
      addRanges(target, firstBlock, endBlock, depth + 1);
      for (int group = 0; group < from.length; group++) {
        if (endBlock[group] > 0) {
          feed.add(target, group, endBlock[group] * FAN_OUT, to[group]);
        }
      }
      feed.flush(target);
    }
  }

  private Level level(int depth) {
    if (depth == levels.size()) {
      levels.add(above(levels.getLast()));
    }
    return levels.get(depth);
  }

  private Level above(Level below) {
    int blocks = below.size() / FAN_OUT;
    BatchBuilder states = new BatchBuilder(stateTypes);
    for (int first = 0; first < blocks; first += Batch.DEFAULT_ROWS) {
      int count = Math.min(Batch.DEFAULT_ROWS, blocks - first);
      Accumulator accumulator = accumulators.get();
      accumulator.ensureGroups(count);
      for (int block = 0; block < count; block++) {
        below
            .feed()
            .add(accumulator, block, (first + block) * FAN_OUT, (first + block + 1) * FAN_OUT);
      }
      below.feed().flush(accumulator);
      Scratch.Mark mark = scratch.mark();
      states.add(
          new Batch(accumulator.state(scratch.sequence(0, count), count, scratch), count), scratch);
      scratch.release(mark);
    }
    retainedBytes += states.retainedBytes();
    return new Level(RowFeed.ofStates(states.build(), context, scratch), blocks);
  }
}
