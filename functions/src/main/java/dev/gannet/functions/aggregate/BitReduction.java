package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** The bitwise AND, OR or XOR of integers. */
final class BitReduction extends Reduction {
  private final LongBinaryOperator combine;
  private long[] results = {};
  private boolean[] seen = {};

  BitReduction(LongBinaryOperator combine) {
    this.combine = combine;
  }

  @Override
  void grow(int from, int to) {
    results = Arrays.copyOf(results, to);
    seen = Arrays.copyOf(seen, to);
  }

  @Override
  void reduce(int[] groups, FlatVector vector, Scratch scratch) {
    long[] values = ((LongVector) vector).values();
    for (int i = 0; i < vector.size(); i++) {
      int group = groups[i];
      results[group] = seen[group] ? combine.applyAsLong(results[group], values[i]) : values[i];
      seen[group] = true;
    }
  }

  @Override
  public LongVector result(int[] groups, int count, Scratch scratch) {
    return new LongVector(
            Gather.longs(results, groups, count, scratch),
            unseen(seen, groups, count, scratch),
            count)
        .measured();
  }

  @Override
  public long retainedBytes() {
    return (Long.BYTES + 1L) * capacity();
  }
}
