package dev.gannet.functions.aggregate;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An aggregate that appends each row to some bytes of its group. */
abstract class Collector extends GroupArrays {
  /** PostgreSQL's limit on one value. */
  private static final int MAX_BYTES = (1 << 30) - 1;

  /** A reference, a sink and an array's header. */
  private static final int BYTES_PER_GROUP = 48;

  private @Nullable ByteSink[] collected = {};
  private long bytes;

  /** Takes in one row of arguments. */
  abstract void addRow(int group, FlatVector[] arguments, int row);

  /** Takes in one row of state columns, of a group that has collected something. */
  abstract void mergeRow(int group, FlatVector[] state, int row);

  /** Writes the result for what a group has collected. */
  abstract void finish(int group, ByteSink from, ByteSink to);

  /** Whether a group has collected nothing, so that its result is NULL. */
  final boolean isNew(int group) {
    return collected[group] == null;
  }

  /** What a group has collected, to be added to. */
  final ByteSink sink(int group) {
    ByteSink sink = collected[group];
    if (sink == null) {
      sink = new ByteSink();
      collected[group] = sink;
    }
    return sink;
  }

  static void append(FlatVector values, int row, ByteSink to) {
    BytesVector text = (BytesVector) values;
    if (!text.isNull(row)) {
      to.put(text.data(), text.starts()[row], text.lengths()[row]);
    }
  }

  @Override
  void grow(int from, int to) {
    collected = Arrays.copyOf(collected, to);
  }

  @Override
  public final void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    FlatVector[] values = flattened(arguments, scratch);
    for (int row = 0; row < rows; row++) {
      int before = size(groups[row]);
      addRow(groups[row], values, row);
      account(groups[row], before);
    }
  }

  @Override
  public final void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    add(firstGroup(rows, scratch), arguments, rows, scratch);
  }

  @Override
  public final void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    FlatVector[] values = flattened(state, scratch);
    for (int row = 0; row < rows; row++) {
      if (!values[0].isNull(row)) {
        int before = size(groups[row]);
        mergeRow(groups[row], values, row);
        account(groups[row], before);
      }
    }
  }

  private static FlatVector[] flattened(Vector[] vectors, Scratch scratch) {
    return Arrays.stream(vectors).map(vector -> vector.flatten(scratch)).toArray(FlatVector[]::new);
  }

  private int size(int group) {
    return isNew(group) ? 0 : sink(group).size();
  }

  private void account(int group, int before) {
    if (size(group) > MAX_BYTES) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "the result of an aggregate exceeds %d bytes",
          MAX_BYTES);
    }
    bytes += size(group) - before;
  }

  /** The bytes as they were collected. A subclass may add columns. */
  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    return new Vector[] {read(groups, count, false)};
  }

  @Override
  public final Vector result(int[] groups, int count, Scratch scratch) {
    return read(groups, count, true);
  }

  private Vector read(int[] groups, int count, boolean finished) {
    BytesVectorBuilder values = new BytesVectorBuilder();
    for (int i = 0; i < count; i++) {
      ByteSink from = collected[groups[i]];
      if (from == null) {
        values.addNull();
      } else if (finished) {
        finish(groups[i], from, values.buffer());
        values.closeValue();
      } else {
        values.add(from.array(), 0, from.size());
      }
    }
    return values.build();
  }

  @Override
  public final long retainedBytes() {
    return (long) BYTES_PER_GROUP * capacity() + bytes;
  }
}
