package dev.gannet.executor.window;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.WindowCall;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Batches;
import dev.gannet.executor.sort.Bucketing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One window node: sorts whole partitions, and adds a column for each call. */
public final class Windowing implements Bucketing.Computation {
  private final PlanNode.Window node;
  private final TaskContext context;

  public Windowing(PlanNode.Window node, TaskContext context) {
    this.node = node;
    this.context = context;
  }

  @Override
  public Batch apply(Batch rows, Scratch scratch) {
    if (rows.size() == 0) {
      return Batches.EMPTY;
    }
    Partitions partitions = Partitions.sort(rows, node.input().types(), node.spec());
    List<Vector> columns = new ArrayList<>(List.of(partitions.rows().columns()));
    for (WindowCall call : node.spec().calls()) {
      context.checkAlive();
      columns.add(compute(call, partitions, scratch));
    }
    return new Batch(columns.toArray(Vector[]::new), rows.size());
  }

  private Vector compute(WindowCall call, Partitions partitions, Scratch scratch) {
    Supplier<List<Span>> frames =
        () -> new Frames(partitions, call.frame(), node.spec().order()).spans();
    Optional<WindowFunction> function = WindowFunction.named(call.function().name());
    if (function.isEmpty()) {
      return new FrameAggregation(call, partitions, context, scratch).over(frames.get());
    }
    Ranks ranks = new Ranks(partitions);
    return switch (function.get()) {
      case ROW_NUMBER -> ranks.rowNumber();
      case RANK -> ranks.rank();
      case DENSE_RANK -> ranks.denseRank();
      case PERCENT_RANK -> ranks.percentRank();
      case CUME_DIST -> ranks.cumulativeDistribution();
      case NTILE -> ranks.tile(partitions.integers(call.arguments().getFirst()));
      case LAG -> new OtherRows(partitions, call).shifted(-1);
      case LEAD -> new OtherRows(partitions, call).shifted(1);
      case FIRST_VALUE, NTH_VALUE -> new OtherRows(partitions, call).nth(frames.get());
      case LAST_VALUE -> new OtherRows(partitions, call).last(frames.get());
    };
  }
}
