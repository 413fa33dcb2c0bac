package dev.gannet.executor.window;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.sort.Runs;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** The functions of a row's place in its partition. */
final class Ranks {
  private final Runs partitions;
  private final Runs peers;
  private final int size;

  Ranks(Partitions rows) {
    partitions = rows.runs();
    peers = rows.peers();
    size = rows.size();
  }

  Vector rowNumber() {
    return integers(row -> row - partitions.start(row) + 1L);
  }

  Vector rank() {
    return integers(row -> peers.start(row) - partitions.start(row) + 1L);
  }

  Vector denseRank() {
    return integers(row -> peers.ofRow()[row] - peers.ofRow()[partitions.start(row)] + 1L);
  }

  Vector percentRank() {
    return doubles(
        row -> (double) (peers.start(row) - partitions.start(row)) / Math.max(1, length(row) - 1));
  }

  Vector cumulativeDistribution() {
    return doubles(row -> (double) (peers.end(row) - partitions.start(row)) / length(row));
  }

  /** As in PostgreSQL, the first row with an argument settles it for the rest of its partition. */
  Vector tile(LongVector counts) {
    LongVectorBuilder tiles = new LongVectorBuilder();
    while (tiles.size() < size) {
      int first = tiles.size();
      if (counts.isNull(first)) {
        tiles.addNull();
        continue;
      }
      long count = counts.values()[first];
      if (count <= 0) {
        throw SqlError.of(
            SqlState.INVALID_ARGUMENT_FOR_NTILE_FUNCTION,
            "argument of ntile must be greater than zero");
      }
      long small = length(first) / count;
      long larger = length(first) % count;
      long inLarger = larger * (small + 1);
      for (int i = 0; i < partitions.end(first) - first; i++) {
        tiles.add(1 + (i < inLarger ? i / (small + 1) : larger + (i - inLarger) / small));
      }
    }
    return tiles.build();
  }

  private int length(int row) {
    return partitions.end(row) - partitions.start(row);
  }

  private Vector integers(IntToLongFunction ofRow) {
    long[] values = new long[size];
    Arrays.setAll(values, ofRow);
    return new LongVector(values, null, size, 1, size);
  }

  private Vector doubles(IntToDoubleFunction ofRow) {
    double[] values = new double[size];
    Arrays.setAll(values, ofRow);
    return new DoubleVector(values, null, size);
  }
}
