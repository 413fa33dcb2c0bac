package dev.gannet.functions.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** {@code string_agg}. The first delimiter is kept, since a merge may put other rows before it. */
final class StringCollector extends Collector {
  static final List<SqlType> STATE = List.of(SqlType.BYTEA, SqlType.INT8);

  private long[] firstDelimiters = {};

  @Override
  void grow(int from, int to) {
    super.grow(from, to);
    firstDelimiters = Arrays.copyOf(firstDelimiters, to);
  }

  @Override
  void addRow(int group, FlatVector[] arguments, int row) {
    if (!arguments[0].isNull(row)) {
      boolean first = isNew(group);
      append(arguments[1], row, sink(group));
      if (first) {
        firstDelimiters[group] = sink(group).size();
      }
      append(arguments[0], row, sink(group));
    }
  }

  @Override
  void mergeRow(int group, FlatVector[] state, int row) {
    if (isNew(group)) {
      firstDelimiters[group] = ((LongVector) state[1]).values()[row];
    }
    append(state[0], row, sink(group));
  }

  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    return new Vector[] {
      super.state(groups, count, scratch)[0],
      new LongVector(Gather.longs(firstDelimiters, groups, count, scratch), null, count)
    };
  }

  @Override
  void finish(int group, ByteSink from, ByteSink to) {
    int skipped = (int) firstDelimiters[group];
    to.put(from.array(), skipped, from.size() - skipped);
  }
}
