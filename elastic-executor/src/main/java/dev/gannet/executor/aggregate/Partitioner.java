package dev.gannet.executor.aggregate;

import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.RowHasher;
import dev.gannet.executor.rows.Columns;
import java.util.List;

/** Says which partition each group is merged in. All threads' tables use the same one. */
sealed interface Partitioner {
  int partitions();

  int[] partitionsOf(Batch keys, Scratch scratch);

  static Partitioner of(Grouping grouping, List<GroupTable> tables, int partitions) {
    List<Integer> columns =
        tables.stream()
            .flatMap(table -> table.indexed().stream())
            .filter(column -> column < grouping.keyTypes.size())
            .distinct()
            .toList();
    if (partitions > 1
        && columns.size() == 1
        && grouping.keyTypes.get(columns.getFirst()).representation() == Representation.LONG) {
      List<LongVector> keys =
          tables.stream()
              .map(table -> (LongVector) table.keys().column(columns.getFirst()))
              .toList();
      long min = keys.stream().mapToLong(LongVector::min).min().orElseThrow();
      long range = keys.stream().mapToLong(LongVector::max).max().orElseThrow() - min;
      if (range >= 0
          && range / ByRange.MAX_SPARSENESS < keys.stream().mapToLong(LongVector::size).sum()) {
        int shift = Long.SIZE - Long.numberOfLeadingZeros(range / partitions);
        return new ByRange(columns.getFirst(), min, shift, (int) (range >>> shift) + 1);
      }
    }
    return new ByHash(columns, Columns.pick(grouping.keyTypes, columns), partitions);
  }

  /** For a dense integer key: each partition is then small enough to index an array. */
  record ByRange(int column, long min, int shift, int partitions) implements Partitioner {
    private static final int MAX_SPARSENESS = 16;

    @Override
    public int[] partitionsOf(Batch keys, Scratch scratch) {
      LongVector key = (LongVector) keys.column(column);
      int[] targets = scratch.ints(keys.size());
      for (int i = 0; i < keys.size(); i++) {
        targets[i] = key.isNull(i) ? 0 : (int) ((key.values()[i] - min) >>> shift);
      }
      return targets;
    }
  }

  /** For any keys. */
  record ByHash(List<Integer> columns, List<SqlType> types, int partitions) implements Partitioner {
    /** Unlike a motion's, so that the rows which one executor receives still spread. */
    private static final long SEED = 1;

    @Override
    public int[] partitionsOf(Batch keys, Scratch scratch) {
      return RowHasher.partition(keys.select(columns), types, SEED, partitions, scratch);
    }
  }
}
