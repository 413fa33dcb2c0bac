package dev.gannet.executor.aggregate;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.functions.aggregate.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Groups with the state of each call. Without keys there is always exactly one. */
final class Groups {
  private static final int[] ZEROS = new int[Batch.DEFAULT_ROWS];

  private final Grouping grouping;
  private final GroupTable table;
  private final Reservation reservation;
  private Accumulator[] accumulators;

  Groups(Grouping grouping, int expected, QueryMemory memory) {
    this.grouping = grouping;
    table = new GroupTable(grouping.keyTypes, expected, memory);
    reservation = memory.reservation();
    accumulators =
        IntStream.range(0, grouping.functions.size())
            .mapToObj(i -> grouping.newAccumulator(i))
            .toArray(Accumulator[]::new);
    ensureGroups();
  }

  int size() {
    return grouping.hasKeys() ? table.size() : 1;
  }

  GroupTable table() {
    return table;
  }

  Accumulator accumulator(int call) {
    return accumulators[call];
  }

  /** The group of each row of keys, made if it is new. */
  int[] find(Batch keys, Scratch scratch) {
    if (!grouping.hasKeys()) {
      return ZEROS;
    }
    int[] groups = table.add(keys, scratch);
    ensureGroups();
    return groups;
  }

  private void ensureGroups() {
    long bytes = 0;
    for (Accumulator accumulator : accumulators) {
      accumulator.ensureGroups(size());
      bytes += accumulator.retainedBytes();
    }
    reservation.coverGrowth(bytes);
  }

  /** Some groups' keys, followed by each call's result or by its state. */
  Batch read(Batch keys, int[] groups, int count, boolean asState, Scratch scratch) {
    List<Vector> columns = new ArrayList<>(List.of(keys.take(groups, count, scratch).columns()));
    for (Accumulator accumulator : accumulators) {
      if (asState) {
        Collections.addAll(columns, accumulator.state(groups, count, scratch));
      } else {
        columns.add(accumulator.result(groups, count, scratch));
      }
    }
    return new Batch(columns.toArray(Vector[]::new), count);
  }

  /** Adds rows of keys and states, as {@link #read} gives them. */
  void merge(Batch partial, Scratch scratch) {
    int column = grouping.keyTypes.size();
    int[] groups =
        find(new Batch(Arrays.copyOf(partial.columns(), column), partial.size()), scratch);
    for (int call = 0; call < accumulators.length; call++) {
      int end = column + grouping.stateColumns(call);
      accumulators[call].merge(
          groups, Arrays.copyOfRange(partial.columns(), column, end), partial.size(), scratch);
      column = end;
    }
  }

  void release() {
    table.release();
    accumulators = new Accumulator[0];
    reservation.set(0);
  }
}
