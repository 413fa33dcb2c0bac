package dev.gannet.executor.window;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WindowCall;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.sort.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The functions that give their argument's value in another row. */
final class OtherRows {
  private final Partitions partitions;
  private final List<Integer> arguments;
  private final int size;

  /** The values of the rows, then a NULL, then each row's default if the call has one. */
  private final FlatVector choices;

  OtherRows(Partitions partitions, WindowCall call) {
    this.partitions = partitions;
    arguments = call.arguments();
    size = partitions.size();
    VectorBuilder values = VectorBuilder.of(call.type());
    values.addAll(partitions.rows().column(arguments.getFirst()), Scratch.OWNED);
    values.addNull();
    if (hasDefault()) {
      values.addAll(partitions.rows().column(arguments.getLast()), Scratch.OWNED);
    }
    choices = values.build();
  }

  /** {@code lag} for the direction -1, and {@code lead} for 1. */
  Vector shifted(int direction) {
    LongVector offsets = numbers();
    Runs runs = partitions.runs();
    return pick(
        row -> {
          if (offsets.isNull(row)) {
            return size;
          }
          long other = row + direction * offsets.values()[row];
          if (other >= runs.start(row) && other < runs.end(row)) {
            return (int) other;
          }
          return hasDefault() ? size + 1 + row : size;
        });
  }

  Vector nth(List<Span> frame) {
    LongVector numbers = numbers();
    return pick(row -> numbers.isNull(row) ? size : nth(frame, row, numbers.values()[row]));
  }

  private int nth(List<Span> frame, int row, long number) {
    if (number <= 0) {
      throw SqlError.of(
          SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE_FUNCTION,
          "argument of nth_value must be greater than zero");
    }
    long skip = number - 1;
    for (Span span : frame) {
      if (skip < span.length(row)) {
        return span.from()[row] + (int) skip;
      }
      skip -= span.length(row);
    }
    return size;
  }

  Vector last(List<Span> frame) {
    return pick(
        row -> {
          int last = size;
          for (Span span : frame) {
            last = span.length(row) > 0 ? span.to()[row] - 1 : last;
          }
          return last;
        });
  }

  private boolean hasDefault() {
    return arguments.size() > 2;
  }

  /** The second argument, which is 1 where it is left out. */
  private LongVector numbers() {
    return arguments.size() > 1
        ? partitions.integers(arguments.get(1))
        : (LongVector) ConstantVector.of(SqlType.INT4, 1L, size).flatten(Scratch.OWNED);
  }

  private Vector pick(IntUnaryOperator choice) {
    int[] rows = new int[size];
    Arrays.setAll(rows, choice);
    return choices.take(rows, size, Scratch.OWNED);
  }
}
