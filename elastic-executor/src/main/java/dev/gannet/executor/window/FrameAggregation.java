package dev.gannet.executor.window;

import dev.gannet.core.plan.WindowCall;
import dev.gannet.core.plan.WindowFrame;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.aggregate.RowFeed;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Columns;
import dev.gannet.functions.aggregate.Accumulator;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.Arrays;
import java.util.List;

/**
 * Computes an aggregate over each row's frame, with the accumulators that GROUP BY uses. Rows whose
 * frames are the same share one result.
 */
final class FrameAggregation {
  private final WindowCall call;
  private final Partitions partitions;
  private final AggregateFunction function;
  private final TaskContext context;
  private final Scratch scratch;
  private final RowFeed feed;
  private final VectorBuilder results;

  /** For each row, where its value is in {@link #results}. */
  private final int[] slots;

  FrameAggregation(WindowCall call, Partitions partitions, TaskContext context, Scratch scratch) {
    this.call = call;
    this.partitions = partitions;
    this.context = context;
    this.scratch = scratch;
    function = FunctionRegistry.builtIn().aggregate(call.function());
    feed =
        RowFeed.ofArguments(
            partitions.rows(), call.arguments(), call.filterColumn(), context, scratch);
    results = VectorBuilder.of(call.type());
    slots = new int[partitions.size()];
  }

  Vector over(List<Span> frames) {
    Reservation reservation = context.memory().reservation();
    if (frames.size() == 1
        && call.frame().start().place() == WindowFrame.Place.UNBOUNDED_PRECEDING) {
      for (int first = 0; first < partitions.runs().count(); first += Batch.DEFAULT_ROWS) {
        growing(frames.getFirst().to(), first, reservation);
      }
    } else {
      moving(frames, reservation);
    }
    reservation.set(0);
    return results.build().take(slots, slots.length, Scratch.OWNED);
  }

  private Accumulator newAccumulator() {
    return function
        .accumulators()
        .create(Columns.pick(partitions.types(), call.arguments()), call.type());
  }

  /**
   * For frames that only grow. Each partition of a batch of them is a group, and each step extends
   * every group to its next frame, so rows are added once and in order.
   */
  private void growing(int[] ends, int firstPartition, Reservation reservation) {
    int[] starts = partitions.runs().starts();
    int active = Math.min(Batch.DEFAULT_ROWS, partitions.runs().count() - firstPartition);
    int[] groups = Scratch.OWNED.sequence(0, active);
    int[] nextRow = Arrays.copyOfRange(starts, firstPartition, firstPartition + active);
    int[] added = nextRow.clone();
    Accumulator accumulator = newAccumulator();
    accumulator.ensureGroups(active);
    while (active > 0) {
      for (int i = 0; i < active; i++) {
        int group = groups[i];
        int end = ends[nextRow[group]];
        feed.add(accumulator, group, added[group], end);
        added[group] = end;
        while (nextRow[group] < starts[firstPartition + group + 1] && ends[nextRow[group]] == end) {
          slots[nextRow[group]++] = results.size() + i;
        }
      }
      feed.flush(accumulator);
      Scratch.Mark mark = scratch.mark();
      results.addAll(accumulator.result(groups, active, scratch), scratch);
      scratch.release(mark);
      reservation.coverGrowth(results.retainedBytes());
      int left = 0;
      for (int i = 0; i < active; i++) {
        groups[left] = groups[i];
        left += nextRow[groups[i]] < starts[firstPartition + groups[i] + 1] ? 1 : 0;
      }
      active = left;
    }
  }

  /** For any frames. Each is a group of its own, put together from the nodes of a tree. */
  private void moving(List<Span> frames, Reservation reservation) {
    StateTree tree =
        new StateTree(
            feed,
            slots.length,
            function.state().apply(call.type()),
            this::newAccumulator,
            context,
            scratch);
    int[] rows = new int[Batch.DEFAULT_ROWS];
    int row = 0;
    while (row < slots.length) {
      int count = 0;
      for (; row < slots.length && count < rows.length; row++) {
        if (count == 0 || !isLikePrevious(frames, row)) {
          rows[count++] = row;
        }
        slots[row] = results.size() + count - 1;
      }
      Accumulator accumulator = newAccumulator();
      accumulator.ensureGroups(count);
      for (Span span : frames) {
        tree.addRanges(
            accumulator,
            Gather.ints(span.from(), rows, count, Scratch.OWNED),
            Gather.ints(span.to(), rows, count, Scratch.OWNED));
      }
      RowFeed.results(accumulator, count, results, scratch);
      reservation.coverGrowth(results.retainedBytes() + tree.retainedBytes());
    }
  }

  private static boolean isLikePrevious(List<Span> frames, int row) {
    for (Span span : frames) {
      if (span.from()[row] != span.from()[row - 1] || span.to()[row] != span.to()[row - 1]) {
        return false;
      }
    }
    return true;
  }
}
