package dev.gannet.functions.aggregate;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import java.util.List;
import java.util.stream.Stream;

/** {@code array_agg}, which collects the items of its result. */
final class ArrayCollector extends Collector {
  static final List<SqlType> STATE = List.of(SqlType.BYTEA);

  /** Whether the values are arrays, which must have one shape and gain a dimension. */
  private final boolean stacks;

  ArrayCollector(boolean stacks) {
    this.stacks = stacks;
  }

  @Override
  void addRow(int group, FlatVector[] arguments, int row) {
    Items.put(arguments[0], row, sink(group));
  }

  @Override
  void mergeRow(int group, FlatVector[] state, int row) {
    append(state[0], row, sink(group));
  }

  @Override
  void finish(int group, ByteSink from, ByteSink to) {
    if (stacks) {
      stack(from, to);
      return;
    }
    int count = 0;
    for (int at = 0; at < from.size(); at = Items.next(from.array(), at)) {
      count++;
    }
    to.put(from.array(), 0, from.size());
    ArrayValue.finish(count, to);
  }

  private static void stack(ByteSink from, ByteSink to) {
    List<ArrayValue.Dimension> shape = List.of();
    int count = 0;
    for (int at = 0; at < from.size(); at = Items.next(from.array(), at)) {
      if (!(Items.get(from.array(), at) instanceof Bytes array)) {
        throw SqlError.of(SqlState.NULL_VALUE_NOT_ALLOWED, "cannot accumulate null arrays");
      }
      List<ArrayValue.Dimension> own = ArrayValue.shape(array.array(), array.length());
      if (count++ > 0 && !own.equals(shape)) {
        throw SqlError.of(
            SqlState.ARRAY_SUBSCRIPT_ERROR, "cannot accumulate arrays of different dimensionality");
      } else if (own.isEmpty()) {
        throw SqlError.of(SqlState.ARRAY_SUBSCRIPT_ERROR, "cannot accumulate empty arrays");
      }
      shape = own;
      to.put(array.array(), 0, ArrayValue.endOfItems(array.array(), array.length()));
    }
    ArrayValue.checkDimensions(shape.size() + 1);
    ArrayValue.finish(
        Stream.concat(Stream.of(new ArrayValue.Dimension(1, count)), shape.stream()).toList(), to);
  }
}
