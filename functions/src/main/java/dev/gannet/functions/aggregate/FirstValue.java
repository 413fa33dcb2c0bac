package dev.gannet.functions.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Arrays;

/** {@code any_value}: the first value of each group that is not NULL. */
final class FirstValue extends Reduction {
  /** A NULL for the groups without a value, then the values as they came. */
  private final VectorBuilder values;

  private int[] slots = {};

  FirstValue(SqlType type) {
    values = VectorBuilder.of(type);
    values.addNull();
  }

  @Override
  void grow(int from, int to) {
    slots = Arrays.copyOf(slots, to);
  }

  @Override
  void reduce(int[] groups, FlatVector vector, Scratch scratch) {
    int[] firsts = scratch.ints(vector.size());
    int count = 0;
    for (int i = 0; i < vector.size(); i++) {
      if (slots[groups[i]] == 0) {
        slots[groups[i]] = values.size() + count;
        firsts[count++] = i;
      }
    }
    if (count > 0) {
      values.addAll(vector.take(firsts, count, scratch), scratch);
    }
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    return values.build().take(Gather.ints(slots, groups, count, scratch), count, scratch);
  }

  @Override
  public long retainedBytes() {
    return values.retainedBytes() + (long) Integer.BYTES * capacity();
  }
}
