package dev.gannet.functions.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.compare.ComparisonKeys;
import dev.gannet.functions.datetime.Intervals;
import dev.gannet.functions.datetime.Zone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ordered-set aggregates. They keep the values that are not NULL, which must come group by
 * group and in order, and pick among them at the end.
 */
final class OrderedSet extends GroupArrays {
  /** What is picked. */
  enum Pick {
    MODE,
    DISCRETE,
    CONTINUOUS
  }

  private final Pick pick;
  private final List<SqlType> types;
  private final SqlType resultType;
  private final int valueColumn;
  private final VectorBuilder values;
  private int[] starts = {};
  private int[] counts = {};

  /** Each group's direct argument: a fraction, or an array of them. */
  private @Nullable Object[] fractions = {};

  OrderedSet(Pick pick, List<SqlType> types, SqlType resultType) {
    this.pick = pick;
    this.types = types;
    this.resultType = resultType;
    valueColumn = pick == Pick.MODE ? 0 : 1;
    values = VectorBuilder.of(types.get(valueColumn));
  }

  @Override
  void grow(int from, int to) {
    starts = Arrays.copyOf(starts, to);
    counts = Arrays.copyOf(counts, to);
    fractions = Arrays.copyOf(fractions, to);
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    FlatVector given = arguments[valueColumn].flatten(scratch);
    int[] present = scratch.ints(rows);
    int count = 0;
    for (int row = 0; row < rows; row++) {
      int group = groups[row];
      if (counts[group] == 0) {
        starts[group] = values.size() + count;
        fractions[group] = arguments[0].get(row);
      }
      if (!given.isNull(row)) {
        present[count++] = row;
        counts[group]++;
      }
    }
    values.addAll(given.take(present, count, scratch), scratch);
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    add(firstGroup(rows, scratch), arguments, rows, scratch);
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    throw stateless();
  }

  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    throw stateless();
  }

  private static SqlError stateless() {
    return SqlError.internal("an ordered-set aggregate cannot be computed in parts");
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    FlatVector sorted = values.build();
    Vector keys =
        pick == Pick.MODE ? ComparisonKeys.comparable(sorted, resultType, scratch) : sorted;
    VectorBuilder results = VectorBuilder.of(resultType);
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      if (pick == Pick.MODE) {
        results.addValue(counts[group] == 0 ? null : sorted.get(mostFrequent(keys, group)));
      } else if (types.getFirst().isArray() && fractions[group] instanceof Bytes bytes) {
        ArrayValue array = ArrayValue.read(bytes);
        List<@Nullable Object> picked = new ArrayList<>();
        array.elements().forEach(fraction -> picked.add(percentile(sorted, group, fraction)));
        results.addValue(
            counts[group] == 0 ? null : new ArrayValue(picked, array.dimensions()).toBytes());
      } else {
        results.addValue(percentile(sorted, group, fractions[group]));
      }
    }
    return results.build();
  }

  /** The first row of the longest run of equal values. */
  private int mostFrequent(Vector keys, int group) {
    int end = starts[group] + counts[group];
    int best = starts[group];
    int bestLength = 0;
    int row = best;
    while (row < end) {
      int first = row++;
      Object value = requireNonNull(keys.get(first));
      while (row < end && Values.compare(value, requireNonNull(keys.get(row))) == 0) {
        row++;
      }
      if (row - first > bestLength) {
        best = first;
        bestLength = row - first;
      }
    }
    return best;
  }

  private @Nullable Object percentile(FlatVector sorted, int group, @Nullable Object given) {
    if (!(given instanceof Double fraction)) {
      return null;
    } else if (!(fraction >= 0 && fraction <= 1)) {
      throw SqlError.of(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "percentile value %s is not between 0 and 1",
          TextCodec.of(SqlType.FLOAT8, Zone.UTC).format(fraction));
    } else if (counts[group] == 0) {
      return null;
    } else if (pick == Pick.DISCRETE) {
      return sorted.get(starts[group] + Math.max(0, (int) Math.ceil(fraction * counts[group]) - 1));
    }
    double position = fraction * (counts[group] - 1);
    int before = (int) position;
    Object low = requireNonNull(sorted.get(starts[group] + before));
    return position == before
        ? low
        : between(low, requireNonNull(sorted.get(starts[group] + before + 1)), position - before);
  }

  private static Object between(Object low, Object high, double share) {
    if (low instanceof Interval span) {
      return Intervals.add(
          Intervals.multiply(Intervals.subtract((Interval) high, span), share), span);
    }
    return (Double) low + share * ((Double) high - (Double) low);
  }

  @Override
  public long retainedBytes() {
    return values.retainedBytes() + 32L * capacity();
  }
}
