package dev.gannet.executor.window;

import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.sort.RowOrder;
import dev.gannet.executor.sort.Runs;
import java.util.List;

/**
 * Rows sorted by a window's partition keys and then by its order.
 *
 * @param runs the partitions
 * @param peers the runs of rows that also tie in the order
 */
record Partitions(Batch rows, List<SqlType> types, Runs runs, Runs peers) {
  static Partitions sort(Batch rows, List<SqlType> types, WindowSpec spec) {
    RowOrder order = RowOrder.within(spec.partition(), spec.order(), types);
    Batch sorted = order.sort(rows);
    Runs runs = Runs.of(RowOrder.within(spec.partition(), List.of(), types), sorted);
    return new Partitions(
        sorted, types, runs, spec.order().isEmpty() ? runs : Runs.of(order, sorted));
  }

  int size() {
    return rows.size();
  }

  LongVector integers(int column) {
    return (LongVector) rows.column(column).flatten(Scratch.OWNED);
  }
}
