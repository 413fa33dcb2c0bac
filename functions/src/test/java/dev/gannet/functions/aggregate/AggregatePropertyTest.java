package dev.gannet.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.RandomVectors;
import dev.gannet.functions.arithmetic.Numerics;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds aggregates, split over several accumulators and merged, against plain loops. */
class AggregatePropertyTest {
  private static final int SEEDS = Integer.getInteger("gannet.seeds", 400);
  private static final List<SqlType> EXACT = List.of(SqlType.INT4, SqlType.INT8, SqlType.NUMERIC);
  private static final List<SqlType> ORDERED =
      List.of(SqlType.INT8, SqlType.FLOAT8, SqlType.NUMERIC, SqlType.TEXT, SqlType.INTERVAL);

  private final Scratch scratch = Scratch.poisoning();

  @Test
  void count() {
    check("count", ORDERED, values -> (long) values.size());
  }

  @Test
  void sum() {
    check("sum", List.of(SqlType.INT8, SqlType.NUMERIC), AggregatePropertyTest::total);
    check(
        "sum",
        List.of(SqlType.INT4),
        values -> values.isEmpty() ? null : total(values).decimal().longValueExact());
  }

  @Test
  void average() {
    check(
        "avg",
        EXACT,
        values ->
            values.isEmpty() ? null : Numerics.divide(total(values), Numeric.of(values.size(), 0)));
  }

  @Test
  void extremes() {
    // Which of two equal values is kept depends on the order of the rows.
    Comparator<Object> order = Comparator.nullsFirst(Values::compare);
    BiPredicate<Object, Object> ties = (a, b) -> order.compare(a, b) == 0;
    check("min", ORDERED, values -> values.stream().min(order).orElse(null), ties);
    check("max", ORDERED, values -> values.stream().max(order).orElse(null), ties);
    check("bool_and", List.of(SqlType.BOOL), values -> values.stream().min(order).orElse(null));
    check("bool_or", List.of(SqlType.BOOL), values -> values.stream().max(order).orElse(null));
  }

  @Test
  void variance() {
    check("var_pop", EXACT, AggregatePropertyTest::populationVariance);
  }

  @Test
  void mergedFloatVarianceIsThatOfAllRows() {
    AggregateFunction function =
        FunctionRegistry.builtIn().aggregate(Signature.of("var_samp", TypeKind.FLOAT8));
    Accumulator merged = function.accumulators().create(List.of(), SqlType.of(function.result()));
    merged.ensureGroups(1);
    int[] first = {0};
    for (double[] part : new double[][] {{1e9 + 1, 1e9 + 2}, {}, {1e9 + 3, 1e9 + 4, 1e9 + 5}}) {
      Accumulator partial =
          function.accumulators().create(List.of(), SqlType.of(function.result()));
      partial.ensureGroups(1);
      partial.addToOne(
          new Vector[] {new DoubleVector(part, null, part.length)}, part.length, scratch);
      merged.merge(first, partial.state(first, 1, scratch), 1, scratch);
    }

    assertThat(merged.result(first, 1, scratch).get(0)).isEqualTo(2.5);
  }

  @Test
  void aSumOutgrowsSixtyFourBitsOneSafeBatchAtATime() {
    Accumulator sum =
        FunctionRegistry.builtIn()
            .aggregate(Signature.of("sum", TypeKind.INT8))
            .accumulators()
            .create(List.of(), SqlType.NUMERIC);
    sum.ensureGroups(2);
    long large = 1L << 59;
    Vector[] batch = {new LongVector(new long[] {large, -large, large}, null, 3)};
    for (int i = 0; i < 1024; i++) {
      sum.add(new int[] {0, 1, 0}, batch, 3, scratch);
    }

    assertThat(RandomVectors.read(sum.result(new int[] {0, 1}, 2, scratch)))
        .containsExactly(
            Numeric.of(BigDecimal.TWO.pow(70)), Numeric.of(BigDecimal.TWO.pow(69).negate()));
  }

  private void check(String name, List<SqlType> types, Function<List<Object>, Object> expected) {
    check(name, types, expected, Objects::equals);
  }

  private void check(
      String name,
      List<SqlType> types,
      Function<List<Object>, Object> expected,
      BiPredicate<Object, Object> same) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      SqlType type = types.get(seed % types.size());
      AggregateFunction function =
          FunctionRegistry.builtIn()
              .aggregate(Signature.of(name, name.equals("count") ? TypeKind.UNKNOWN : type.kind()));
      int groups = random.nextInt(1, 8);
      int[] all = IntStream.range(0, groups).toArray();
      List<List<Object>> members =
          Stream.<List<Object>>generate(ArrayList::new).limit(groups).toList();
      Scratch.Mark mark = scratch.mark();
      Accumulator merged = function.accumulators().create(List.of(), SqlType.of(function.result()));
      merged.ensureGroups(groups);
      for (int part = random.nextInt(3); part >= 0; part--) {
        Accumulator partial =
            function.accumulators().create(List.of(), SqlType.of(function.result()));
        addBatches(partial, type, members, random);
        merged.merge(all, partial.state(all, groups, scratch), groups, scratch);
      }
      List<Object> results = RandomVectors.read(merged.result(all, groups, scratch));
      scratch.release(mark);
      for (int group = 0; group < groups; group++) {
        assertThat(results.get(group))
            .as("%s, seed %d, of %s", name, seed, members.get(group))
            .usingEquals(same)
            .isEqualTo(expected.apply(members.get(group)));
      }
    }
  }

  private void addBatches(
      Accumulator accumulator, SqlType type, List<List<Object>> members, Random random) {
    RandomVectors vectors = new RandomVectors(random);
    for (int batch = random.nextInt(4); batch > 0; batch--) {
      int rows = random.nextInt(1, random.nextInt(8) == 0 ? 200 : 20);
      int groupsInUse = random.nextInt(members.size()) + 1;
      int[] groups = random.ints(rows, 0, groupsInUse).toArray();
      List<Object> values = vectors.values(type, rows);
      Vector[] arguments = {vectors.vector(type, values)};
      accumulator.ensureGroups(groupsInUse);
      if (groupsInUse == 1) {
        accumulator.addToOne(arguments, rows, scratch);
      } else {
        accumulator.add(groups, arguments, rows, scratch);
      }
      for (int i = 0; i < rows; i++) {
        if (values.get(i) != null) {
          members.get(groups[i]).add(values.get(i));
        }
      }
    }
    accumulator.ensureGroups(members.size());
  }

  private static Numeric numeric(Object value) {
    return value instanceof Long integer ? Numeric.of(integer, 0) : (Numeric) value;
  }

  private static Numeric total(List<Object> values) {
    return values.stream().map(AggregatePropertyTest::numeric).reduce(Numerics::add).orElse(null);
  }

  /** The sum of the squared differences of all pairs is the variance times the count squared. */
  private static Numeric populationVariance(List<Object> values) {
    if (values.isEmpty() || !total(values).isFinite()) {
      return values.isEmpty() ? null : Numeric.NAN;
    }
    BigDecimal squares = BigDecimal.ZERO;
    for (int i = 0; i < values.size(); i++) {
      for (int j = 0; j < i; j++) {
        BigDecimal difference =
            numeric(values.get(i)).decimal().subtract(numeric(values.get(j)).decimal());
        squares = squares.add(difference.multiply(difference));
      }
    }
    return squares.signum() == 0
        ? Numeric.of(0, 0)
        : Numerics.divide(Numeric.of(squares), Numeric.of((long) values.size() * values.size(), 0));
  }
}
