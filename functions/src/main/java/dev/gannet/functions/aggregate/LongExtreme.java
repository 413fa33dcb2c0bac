package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import java.util.Arrays;

/** The least or greatest integer, date, timestamp or boolean. */
final class LongExtreme extends Reduction {
  /** Inverting all bits reverses the order, so that one loop for the maximum serves both. */
  private final long inversion;

  private long[] greatest = {};
  private boolean[] seen = {};

  LongExtreme(Extreme extreme) {
    inversion = extreme == Extreme.MIN ? -1 : 0;
  }

  @Override
  void grow(int from, int to) {
    greatest = Arrays.copyOf(greatest, to);
    seen = Arrays.copyOf(seen, to);
    Arrays.fill(greatest, from, to, Long.MIN_VALUE);
  }

  @Override
  void reduce(int[] groups, FlatVector vector, Scratch scratch) {
    long[] values = ((LongVector) vector).values();
    for (int i = 0; i < vector.size(); i++) {
      int group = groups[i];
      greatest[group] = Math.max(greatest[group], values[i] ^ inversion);
      seen[group] = true;
    }
  }

  @Override
  void reduceToOne(FlatVector vector, Scratch scratch) {
    LongVector bounds = ((LongVector) vector).measured();
    greatest[0] =
        Math.max(greatest[0], Math.max(bounds.min() ^ inversion, bounds.max() ^ inversion));
    seen[0] = true;
  }

  @Override
  public LongVector result(int[] groups, int count, Scratch scratch) {
    long[] values = scratch.longs(count);
    for (int i = 0; i < count; i++) {
      values[i] = greatest[groups[i]] ^ inversion;
    }
    return new LongVector(values, unseen(seen, groups, count, scratch), count).measured();
  }

  @Override
  public long retainedBytes() {
    return (Long.BYTES + 1L) * capacity();
  }
}
