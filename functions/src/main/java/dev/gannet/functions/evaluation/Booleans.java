package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.LongOperand;
import dev.gannet.functions.kernel.Nulls;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves between vectors of booleans and selections. */
final class Booleans {
  private Booleans() {}

  static Selector selector(Node node, boolean wanted) {
    LongOperand value = LongOperand.constant(wanted ? 1 : 0);
    return (frame, rows) ->
        Selections.compare(
            Comparison.EQ,
            LongOperand.of(node.evaluate(frame), frame.scratch()),
            value,
            frame.size(),
            rows);
  }

  static LongVector trueAt(
      int[] rows, int count, boolean @Nullable [] nulls, int size, Scratch scratch) {
    long[] values = scratch.longs(size);
    Arrays.fill(values, 0, size, 0);
    for (int i = 0; i < count; i++) {
      values[rows[i]] = 1;
    }
    return of(values, nulls, size);
  }

  static LongVector of(long[] values, boolean @Nullable [] nulls, int size) {
    return new LongVector(values, nulls, size, 0, 1);
  }

  static Vector not(Vector[] arguments, int size, Scratch scratch) {
    LongVector input = (LongVector) arguments[0].flatten(scratch);
    long[] values = scratch.longs(size);
    for (int i = 0; i < size; i++) {
      values[i] = input.values()[i] ^ 1;
    }
    return of(values, input.nulls(), size);
  }

  static Vector isNull(Vector[] arguments, int size, Scratch scratch) {
    boolean[] nulls = Nulls.of(arguments[0], scratch);
    if (nulls == null) {
      return LongOperand.constant(0).toVector(size, scratch);
    }
    long[] values = scratch.longs(size);
    for (int i = 0; i < size; i++) {
      values[i] = nulls[i] ? 1 : 0;
    }
    return of(values, null, size);
  }
}
