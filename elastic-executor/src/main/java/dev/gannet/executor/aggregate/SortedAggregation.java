package dev.gannet.executor.aggregate;

import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Columns;
import dev.gannet.executor.sort.Bucketing;
import dev.gannet.executor.sort.RowOrder;
import dev.gannet.executor.sort.Runs;
import dev.gannet.functions.aggregate.Accumulator;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An aggregate node of which some call wants its rows in an order. Rows are sorted by the keys, and
 * for each such call again by the keys and its order, which leaves each group in the same place.
 */
public final class SortedAggregation implements Bucketing.Computation {
  private final PlanNode.Aggregate node;
  private final List<SqlType> types;
  private final TaskContext context;

  public SortedAggregation(PlanNode.Aggregate node, TaskContext context) {
    this.node = node;
    this.types = node.input().types();
    this.context = context;
  }

  @Override
  public Batch apply(Batch rows, Scratch scratch) {
    RowOrder byKeys = RowOrder.within(node.keys(), List.of(), types);
    Map<List<SortKey>, Batch> sorted = new HashMap<>();
    Function<List<SortKey>, Batch> sorting =
        order -> RowOrder.within(node.keys(), order, types).sort(rows);
    Batch first = sorted.computeIfAbsent(orderOf(node.calls().getFirst()), sorting);
    Runs groups =
        rows.size() == 0 && node.keys().isEmpty()
            ? new Runs(new int[0], new int[2], 1)
            : Runs.of(byKeys, first);
    List<Vector> columns =
        new ArrayList<>(
            List.of(
                first
                    .select(node.keys())
                    .take(groups.starts(), groups.count(), Scratch.OWNED)
                    .columns()));
    for (AggregateCall call : node.calls()) {
      List<SortKey> order = orderOf(call);
      if (!order.isEmpty() && !sorted.containsKey(order)) {
        // Keeps the copies of the rows to two.
        sorted.clear();
      }
      columns.add(
          aggregate(
              call,
              order.isEmpty() ? first : sorted.computeIfAbsent(order, sorting),
              groups,
              scratch));
    }
    return new Batch(columns.toArray(Vector[]::new), groups.count());
  }

  /** With DISTINCT, the order goes on through all arguments, so that duplicates meet. */
  private static List<SortKey> orderOf(AggregateCall call) {
    Stream<SortKey> own =
        call.order().stream().map(key -> key.on(call.arguments().get(key.column())));
    return call.distinct()
        ? Stream.concat(own, call.arguments().stream().map(SortKey::ascending)).toList()
        : own.toList();
  }

  private Vector aggregate(AggregateCall call, Batch rows, Runs groups, Scratch scratch) {
    AggregateFunction function = FunctionRegistry.builtIn().aggregate(call.function());
    RowFeed feed =
        RowFeed.ofArguments(rows, call.arguments(), call.filterColumn(), context, scratch);
    Runs equal =
        call.distinct() ? Runs.of(RowOrder.within(node.keys(), orderOf(call), types), rows) : null;
    VectorBuilder results = VectorBuilder.of(call.type());
    for (int from = 0; from < groups.count(); from += Batch.DEFAULT_ROWS) {
      int count = Math.min(Batch.DEFAULT_ROWS, groups.count() - from);
      Accumulator accumulator =
          function.accumulators().create(Columns.pick(types, call.arguments()), call.type());
      accumulator.ensureGroups(count);
      for (int group = 0; group < count; group++) {
        int end = groups.starts()[from + group + 1];
        int row = groups.starts()[from + group];
        while (row < end) {
          if (equal == null) {
            feed.add(accumulator, group, row, end);
            row = end;
          } else {
            feed.add(accumulator, group, row, row + 1);
            row = feed.passes(row) ? equal.end(row) : row + 1;
          }
        }
      }
      feed.flush(accumulator);
      RowFeed.results(accumulator, count, results, scratch);
    }
    return results.build();
  }
}
