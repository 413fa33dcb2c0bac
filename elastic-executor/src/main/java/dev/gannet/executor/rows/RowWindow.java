package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Mapping;
import dev.gannet.executor.pipeline.Transform;
import dev.gannet.functions.evaluation.Folding;
import dev.gannet.functions.set.SetFunctions;
import java.util.concurrent.atomic.AtomicLong;

/** OFFSET and LIMIT, counted over all the drivers that share it. */
public final class RowWindow {
  private final long first;
  private final long end;
  private final AtomicLong seen = new AtomicLong();

  /** Both expressions are bigints with their parameters bound. */
  public RowWindow(Expr offset, Expr count) {
    first = SetFunctions.checkOffset(rowCount(offset, 0));
    long rows = SetFunctions.checkLimit(rowCount(count, Long.MAX_VALUE));
    end = rows == 0 ? 0 : first + Math.min(rows, Long.MAX_VALUE - first);
  }

  private static long rowCount(Expr expression, long ifNull) {
    return Folding.evaluate(expression) instanceof Long value ? value : ifNull;
  }

  public Transform newTransform() {
    return new Mapping() {
      @Override
      protected Batch apply(Batch input, Scratch scratch) {
        long start = seen.getAndAdd(input.size());
        int from = Math.clamp(first - start, 0, input.size());
        int to = Math.clamp(end - start, from, input.size());
        return input.slice(from, to - from, scratch);
      }

      @Override
      public boolean isSatisfied() {
        return seen.get() >= end;
      }
    };
  }
}
