package dev.gannet.functions.aggregate;

import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Nulls;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts rows, or those whose argument is not NULL. */
final class Count extends GroupArrays {
  private long[] counts = {};

  @Override
  void grow(int from, int to) {
    counts = Arrays.copyOf(counts, to);
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    boolean[] nulls = nulls(arguments, scratch);
    if (nulls == null && usesLanes(rows)) {
      addInLanes(groups, rows, emptyLanes(scratch));
    } else if (nulls == null) {
      for (int i = 0; i < rows; i++) {
        counts[groups[i]]++;
      }
    } else {
      for (int i = 0; i < rows; i++) {
        counts[groups[i]] += nulls[i] ? 0 : 1;
      }
    }
  }

  private void addInLanes(int[] groups, int rows, long[] lanes) {
    int i = 0;
    for (; i <= rows - LANES; i += LANES) {
      lanes[groups[i] * LANES]++;
      lanes[groups[i + 1] * LANES + 1]++;
      lanes[groups[i + 2] * LANES + 2]++;
      lanes[groups[i + 3] * LANES + 3]++;
    }
    for (; i < rows; i++) {
      counts[groups[i]]++;
    }
    for (int slot = 0; slot < counts.length * LANES; slot++) {
      counts[slot / LANES] += lanes[slot];
    }
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    boolean[] nulls = nulls(arguments, scratch);
    int present = rows;
    for (int i = 0; nulls != null && i < rows; i++) {
      present -= nulls[i] ? 1 : 0;
    }
    counts[0] += present;
  }

  private static boolean @Nullable [] nulls(Vector[] arguments, Scratch scratch) {
    return arguments.length == 0 ? null : Nulls.of(arguments[0], scratch);
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    long[] added = ((LongVector) state[0].flatten(scratch)).values();
    for (int i = 0; i < rows; i++) {
      counts[groups[i]] += added[i];
    }
  }

  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    return new Vector[] {result(groups, count, scratch)};
  }

  @Override
  public LongVector result(int[] groups, int count, Scratch scratch) {
    return new LongVector(Gather.longs(counts, groups, count, scratch), null, count).measured();
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * counts.length;
  }
}
