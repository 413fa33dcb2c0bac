package dev.gannet.executor.aggregate;

import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.key.Partitioning;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Merges what all threads hold of one partition of the groups. */
final class PartitionMerge {
  private final Grouping grouping;
  private final List<GroupSink> sinks;
  private final int partition;
  private final TaskContext context;
  private final Groups merged;

  private PartitionMerge(
      Grouping grouping, List<GroupSink> sinks, int partition, TaskContext context) {
    this.grouping = grouping;
    this.sinks = sinks;
    this.partition = partition;
    this.context = context;
    int most =
        sinks.stream()
            .mapToInt(sink -> sink.partitioning(sink.groups().table()).size(partition))
            .sum();
    merged = new Groups(grouping, most, context.memory());
  }

  static Groups run(
      Grouping grouping,
      List<GroupSink> sinks,
      int partition,
      TaskContext context,
      Scratch scratch) {
    PartitionMerge merge = new PartitionMerge(grouping, sinks, partition, context);
    merge.mergeStates(scratch);
    for (int input = 0; input < grouping.distinctInputs.size(); input++) {
      merge.addDistinctValues(input, scratch);
    }
    merge.merged.table().seal();
    return merge.merged;
  }

  private void mergeStates(Scratch scratch) {

    for (GroupSink sink : sinks) {
      Groups groups = sink.groups();
      Batch keys = groups.table().keys();
      forEachSlice(
          sink.partitioning(groups.table()),
          scratch,
          (ids, count) -> merged.merge(groups.read(keys, ids, count, true, scratch), scratch));
    }
  }

  private void addDistinctValues(int input, Scratch scratch) {
    GroupTable seen = grouping.newDistinctTable(input, context.memory());
    for (GroupSink sink : sinks) {
      Batch values = sink.distinctTable(input).keys();
      forEachSlice(
          sink.partitioning(sink.distinctTable(input)),
          scratch,
          (ids, count) -> {
            Batch slice = values.take(ids, count, scratch);
            int[] firsts = scratch.ints(count);
            int before = seen.size();
            seen.add(slice, firsts, scratch);
            if (seen.size() > before) {
              accumulate(input, slice.take(firsts, seen.size() - before, scratch), scratch);
            }
          });
    }
    seen.release();
  }

  private void accumulate(int input, Batch fresh, Scratch scratch) {
    int keyCount = grouping.keyTypes.size();
    int[] groups = merged.find(fresh.select(Columns.range(0, keyCount)), scratch);
    Vector[] arguments = Arrays.copyOfRange(fresh.columns(), keyCount, fresh.columns().length);
    List<AggregateCall> calls = grouping.node.calls();
    for (int call = 0; call < calls.size(); call++) {
      if (calls.get(call).distinct()
          && Grouping.inputOf(calls.get(call)).equals(grouping.distinctInputs.get(input))) {
        merged.accumulator(call).add(groups, arguments, fresh.size(), scratch);
      }
    }
  }

  private void forEachSlice(Partitioning entries, Scratch scratch, ObjIntConsumer<int[]> action) {
    for (int from = 0; from < entries.size(partition); from += Batch.DEFAULT_ROWS) {
      context.checkAlive();
      Scratch.Mark mark = scratch.mark();
      int count = Math.min(Batch.DEFAULT_ROWS, entries.size(partition) - from);
      action.accept(entries.select(partition, from, count, scratch), count);
      scratch.release(mark);
    }
  }
}
