package dev.gannet.executor.sort;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.functions.evaluation.Folding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One sort node: the sinks that make runs, and the source that merges them. */
public final class Sorting implements Sink.Factory<SortSink>, Source.Factory {
  private final RowOrder order;
  private final long limit;
  private final TaskContext context;
  private List<SortSink> sinks = List.of();

  /** The limit has its parameters bound. */
  public Sorting(PlanNode.Sort node, Expr limit, TaskContext context) {
    this.context = context;
    order = new RowOrder(node.keys(), node.types());
    // The limit node above reports a negative count.
    this.limit =
        Folding.evaluate(limit) instanceof Long rows && rows >= 0
            ? Math.max(1, rows)
            : Long.MAX_VALUE;
  }

  @Override
  public SortSink createSink() {
    return new SortSink(order, limit, context.memory());
  }

  @Override
  public void complete(List<SortSink> filled, Scratch scratch) {
    sinks = filled;
  }

  @Override
  public Source createSource() {
    List<Source> runs =
        sinks.stream().flatMap(sink -> sink.runs().stream()).<Source>map(RunReader::new).toList();
    return Merge.of(runs, order, limit, context.batchRows());
  }

  @Override
  public void close() {
    sinks.forEach(SortSink::release);
  }

  private final class RunReader implements Source {
    private final SortSink.Run run;
    private int given;

    RunReader(SortSink.Run run) {
      this.run = run;
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
      int count = Math.min(context.batchRows(), run.size() - given);
      if (count == 0) {
        return null;
      }
      int[] rows = scratch.ints(count);
      System.arraycopy(run.order(), given, rows, 0, count);
      given += count;
      return run.rows().take(rows, count, scratch);
    }
  }
}
