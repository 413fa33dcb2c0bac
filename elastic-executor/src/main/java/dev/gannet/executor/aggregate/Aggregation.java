package dev.gannet.executor.aggregate;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Meter;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Batches;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One aggregate node: the sinks that take its input, and the source that gives its groups. */
public final class Aggregation implements Sink.Factory<GroupSink>, Source.Factory {
  /** Small enough that a partition's table stays in the processor's cache while it is merged. */
  private static final int PARTITION_ENTRIES = 8192;

  private static final int MAX_PARTITIONS = 1024;

  private final Grouping grouping;
  private final TaskContext context;
  private final AtomicInteger nextPart = new AtomicInteger();
  private List<GroupSink> sinks = List.of();

  /** Null when each sink's groups can be given as they are. */
  private @Nullable Partitioner partitioner;

  public Aggregation(PlanNode.Aggregate node, TaskContext context) {
    this.context = context;
    grouping = new Grouping(node);
  }

  @Override
  public GroupSink createSink() {
    return new GroupSink(grouping, context.memory());
  }

  @Override
  public void complete(List<GroupSink> filled, Scratch scratch) {
    sinks = filled.stream().filter(sink -> !grouping.hasKeys() || sink.entries() > 0).toList();
    boolean eachGroupOnce = sinks.size() == 1 || (isPartial() && grouping.hasKeys());
    if (!eachGroupOnce || !grouping.distinctInputs.isEmpty()) {
      int partitions =
          grouping.hasKeys() ? Math.clamp(entries() / PARTITION_ENTRIES, 1, MAX_PARTITIONS) : 1;
      partitioner =
          Partitioner.of(
              grouping,
              sinks.stream().flatMap(GroupSink::tables).filter(table -> table.size() > 0).toList(),
              partitions);
    }
  }

  /** Readies the completed sinks for merging, each on a thread of its own. */
  public CompletableFuture<?> partition() {
    Partitioner by = partitioner;
    if (by == null) {
      return CompletableFuture.completedFuture(null);
    }
    Meter meter = context.meter(grouping.node.id());
    return CompletableFuture.allOf(
        sinks.stream()
            .map(sink -> context.compute(meter, scratch -> sink.partition(by, scratch)))
            .toArray(CompletableFuture<?>[]::new));
  }

  @Override
  public int parallelism() {
    return Math.min(parts(), Math.clamp(entries() / PARTITION_ENTRIES, 1, Integer.MAX_VALUE));
  }

  @Override
  public Source createSource() {
    return new Reader();
  }

  @Override
  public void close() {
    sinks.forEach(GroupSink::release);
  }

  private int parts() {
    return partitioner != null ? partitioner.partitions() : sinks.size();
  }

  private long entries() {
    return sinks.stream().mapToLong(GroupSink::entries).sum();
  }

  private boolean isPartial() {
    return grouping.node.phase() == PlanNode.Aggregate.Phase.PARTIAL;
  }

  private final class Reader implements Source {
    private @Nullable Groups groups;
    private Batch keys = Batches.EMPTY;
    private int given;

    @Override
    public @Nullable Batch next(Scratch scratch) {
      if (groups != null && given < groups.size()) {
        int count = Math.min(context.batchRows(), groups.size() - given);
        given += count;
        return groups.read(
            keys, scratch.sequence(given - count, count), count, isPartial(), scratch);
      }
      if (groups != null) {
        groups.release();
        groups = null;
      }
      int part = nextPart.getAndIncrement();
      if (part >= parts()) {
        return null;
      }
      groups =
          partitioner != null
              ? PartitionMerge.run(grouping, sinks, part, context, scratch)
              : sinks.get(part).groups();
      keys = groups.table().keys();
      given = 0;
      return Batches.EMPTY;
    }
  }
}
