package dev.gannet.executor.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.key.Partitioning;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.rows.Batches;
import dev.gannet.executor.rows.Selections;
import dev.gannet.functions.aggregate.Accumulator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aggregates one thread's rows. The arguments of DISTINCT calls are only collected, once each. */
public final class GroupSink implements Sink {

  private final Grouping grouping;
  private final Groups groups;
  private final List<GroupTable> distinctTables;
  private final Map<GroupTable, Partitioning> partitionings = new HashMap<>();

  GroupSink(Grouping grouping, QueryMemory memory) {
    this.grouping = grouping;
    groups = new Groups(grouping, 0, memory);
    distinctTables =
        IntStream.range(0, grouping.distinctInputs.size())
            .mapToObj(input -> grouping.newDistinctTable(input, memory))
            .toList();
  }

  @Override
  public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
    if (grouping.node.phase() == PlanNode.Aggregate.Phase.FINAL) {
      groups.merge(batch, scratch);
      return READY;
    }
    int[] ids = groups.find(batch.select(grouping.node.keys()), scratch);
    List<AggregateCall> calls = grouping.node.calls();
    for (int i = 0; i < calls.size(); i++) {
      if (!calls.get(i).distinct()) {
        update(groups.accumulator(i), calls.get(i), batch, ids, scratch);
      }
    }
    for (int i = 0; i < distinctTables.size(); i++) {
      collect(i, batch, scratch);
    }
    return READY;
  }

  private void update(
      Accumulator accumulator, AggregateCall call, Batch batch, int[] ids, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    Batch arguments = batch.select(call.arguments());
    int[] targets = ids;
    if (call.filterColumn() != AggregateCall.NO_FILTER) {
      int[] rows = scratch.ints(batch.size());
      int count = selectTrue(batch.column(call.filterColumn()), rows, scratch);
      arguments = arguments.take(rows, count, scratch);
      targets = Gather.ints(ids, rows, count, scratch);
    }
    if (arguments.size() > 0 && grouping.hasKeys()) {
      accumulator.add(targets, arguments.columns(), arguments.size(), scratch);
    } else if (arguments.size() > 0) {
      accumulator.addToOne(arguments.columns(), arguments.size(), scratch);
    }
    scratch.release(mark);
  }

  private void collect(int input, Batch batch, Scratch scratch) {
    Batch values = batch.select(grouping.distinctColumns.get(input));
    int filter = grouping.distinctInputs.get(input).filterColumn();
    if (filter != AggregateCall.NO_FILTER) {
      int[] rows = scratch.ints(batch.size());
      values = values.take(rows, selectTrue(batch.column(filter), rows, scratch), scratch);
    }
    if (values.size() > 0) {
      distinctTables.get(input).add(values, scratch);
    }
  }

  private static int selectTrue(Vector booleans, int[] rows, Scratch scratch) {
    LongVector flags = (LongVector) booleans.flatten(scratch);
    int count = 0;
    for (int i = 0; i < flags.size(); i++) {
      rows[count] = i;
      count += (int) flags.values()[i] & 1;
    }
    return Selections.dropNulls(flags.nulls(), rows, count);
  }

  @Override
  public CompletableFuture<?> finish(Scratch scratch) {
    tables().forEach(GroupTable::seal);
    return READY;
  }

  Groups groups() {
    return groups;
  }

  GroupTable distinctTable(int input) {
    return distinctTables.get(input);
  }

  /** The groups and distinct values held. */
  long entries() {
    return tables().mapToLong(GroupTable::size).sum();
  }

  /** Sorts each table's entries by the partition of their group. */
  boolean partition(Partitioner partitioner, Scratch scratch) {
    int partitions = partitioner.partitions();
    for (GroupTable table : tables().toList()) {
      int[] targets = new int[table == groups.table() ? groups.size() : table.size()];
      if (partitions > 1) {
        Batches.forEachSlice(
            table.keys(),
            scratch,
            (keys, from) ->
                System.arraycopy(
                    partitioner.partitionsOf(keys, scratch), 0, targets, from, keys.size()));
      }
      partitionings.put(table, Partitioning.of(targets, targets.length, partitions, Scratch.OWNED));
    }
    return true;
  }

  Partitioning partitioning(GroupTable table) {
    return requireNonNull(partitionings.get(table));
  }

  void release() {
    groups.release();
    distinctTables.forEach(GroupTable::release);
    partitionings.clear();
  }

  Stream<GroupTable> tables() {
    return Stream.concat(Stream.of(groups.table()), distinctTables.stream());
  }
}
