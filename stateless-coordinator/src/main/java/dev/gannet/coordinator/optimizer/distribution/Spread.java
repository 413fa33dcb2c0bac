package dev.gannet.coordinator.optimizer.distribution;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** How the rows of a plan node lie over the executors. Each row is in exactly one place. */
sealed interface Spread {

  /** All in one place. */
  record Single() implements Spread {
    static final Spread INSTANCE = new Single();
  }

  /**
   * Over all executors.
   *
   * @param keys for each value that was hashed, the columns that hold it; none if rows lie anywhere
   */
  record Scattered(List<BitSet> keys) implements Spread {
    static final Spread RANDOMLY = new Scattered(List.of());
  }

  static Spread hashed(List<Integer> columns) {
    List<BitSet> keys = new ArrayList<>();
    for (int column : columns) {
      BitSet key = new BitSet();
      key.set(column);
      keys.add(key);
    }
    return new Scattered(keys);
  }

  default boolean isSingle() {
    return this instanceof Single;
  }

  default List<BitSet> keys() {
    return List.of();
  }

  /**
   * The spread after an operator that moves no row.
   *
   * @param sources for each output column the input column that it copies, or -1
   */
  default Spread through(List<Integer> sources) {
    if (keys().isEmpty()) {
      return this;
    }
    List<BitSet> kept = new ArrayList<>();
    for (BitSet key : keys()) {
      BitSet outputs = new BitSet();
      for (int output = 0; output < sources.size(); output++) {
        outputs.set(output, sources.get(output) >= 0 && key.get(sources.get(output)));
      }
      if (outputs.isEmpty()) {
        return Scattered.RANDOMLY;
      }
      kept.add(outputs);
    }
    return new Scattered(kept);
  }

  /** For each hashed value, its position among some columns; none unless all are among them. */
  default List<Integer> positionsIn(List<Integer> columns) {
    List<Integer> positions = new ArrayList<>();
    for (BitSet key : keys()) {
      OptionalInt position =
          IntStream.range(0, columns.size()).filter(i -> key.get(columns.get(i))).findFirst();
      if (position.isEmpty()) {
        return List.of();
      }
      positions.add(position.getAsInt());
    }
    return positions;
  }
}
