package dev.gannet.functions.aggregate;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.gannet.core.storage.DistinctSketch;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.compare.ComparisonKeys;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** {@code approx_count_distinct}, by a sketch for each group. */
final class ApproximateCount extends GroupArrays {
  static final List<SqlType> STATE = List.of(SqlType.BYTEA);

  private static final HashFunction HASH = Hashing.farmHashFingerprint64();
  private static final int BYTES_PER_GROUP = 1064;

  private final List<SqlType> types;
  private DistinctSketch[] sketches = {};

  ApproximateCount(List<SqlType> types) {
    this.types = types;
  }

  @Override
  void grow(int from, int to) {
    sketches = Arrays.copyOf(sketches, to);
    for (int group = from; group < to; group++) {
      sketches[group] = new DistinctSketch();
    }
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    FlatVector values =
        ComparisonKeys.comparable(arguments[0], types.getFirst(), scratch).flatten(scratch);
    IntToLongFunction hashes = hashes(values);
    for (int row = 0; row < rows; row++) {
      if (!values.isNull(row)) {
        sketches[groups[row]].add(hashes.applyAsLong(row));
      }
    }
  }

  private IntToLongFunction hashes(FlatVector values) {
    if (values instanceof LongVector longs) {
      return row -> HASH.hashLong(longs.values()[row]).asLong();
    } else if (values instanceof BytesVector text) {
      return row -> HASH.hashBytes(text.data(), text.starts()[row], text.lengths()[row]).asLong();
    }
    Function<@Nullable Object, Bytes> keys = ComparisonKeys.ofValues(types.getFirst());
    return row -> HASH.hashBytes(keys.apply(values.get(row)).array()).asLong();
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    add(firstGroup(rows, scratch), arguments, rows, scratch);
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    for (int row = 0; row < rows; row++) {
      sketches[groups[row]].merge((Bytes) requireNonNull(state[0].get(row)));
    }
  }

  @Override
  public Vector[] state(int[] groups, int count, Scratch scratch) {
    BytesVectorBuilder states = new BytesVectorBuilder();
    for (int i = 0; i < count; i++) {
      states.addValue(sketches[groups[i]].serialize());
    }
    return new Vector[] {states.build()};
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    LongVectorBuilder counts = new LongVectorBuilder();
    for (int i = 0; i < count; i++) {
      counts.add(sketches[groups[i]].estimate());
    }
    return counts.build();
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_GROUP * capacity();
  }
}
