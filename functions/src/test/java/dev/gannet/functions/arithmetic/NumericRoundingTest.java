package dev.gannet.functions.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.RandomVectors;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class NumericRoundingTest {
  private static final int SEEDS = Integer.getInteger("gannet.seeds", 2000);
  private static final int ROWS = 6;

  @Test
  void vectorsRoundAsSingleValuesDo() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      RandomVectors vectors = new RandomVectors(random);
      List<Object> values = vectors.values(SqlType.NUMERIC, ROWS);
      int scale = random.nextInt(-2, 22);
      RoundingMode mode =
          vectors.pick(
              List.of(
                  RoundingMode.HALF_UP,
                  RoundingMode.DOWN,
                  RoundingMode.CEILING,
                  RoundingMode.FLOOR));
      Vector[] arguments = {vectors.vector(SqlType.NUMERIC, values)};

      Vector rounded =
          NumericRounding.kernel(mode)
              .withConstant(SqlType.INT4, (long) scale)
              .apply(arguments, ROWS, Scratch.poisoning());

      assertThat(RandomVectors.read(rounded))
          .as("seed %d", seed)
          .isEqualTo(map(values, value -> Numerics.rescale(value, scale, mode)));
    }
  }

  @Test
  void vectorsFitAsSingleValuesDo() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      RandomVectors vectors = new RandomVectors(random);
      List<Object> values = vectors.values(SqlType.NUMERIC, ROWS);
      int precision = random.nextInt(1, 24);
      int scale = random.nextInt(-1, 6);
      Vector input = vectors.vector(SqlType.NUMERIC, values);

      assertThat(
              outcome(
                  () ->
                      RandomVectors.read(
                          NumericRounding.fit(input, precision, scale, ROWS, Scratch.poisoning()))))
          .as("seed %d", seed)
          .isEqualTo(outcome(() -> map(values, value -> Numerics.fit(value, precision, scale))));
    }
  }

  @Test
  void roundingUpCanOverflowTheField() {
    assertThat(Numerics.fit(Numeric.of(99_994, 3), 4, 2)).isEqualTo(Numeric.of(9999, 2));
    assertThatThrownBy(() -> Numerics.fit(Numeric.of(99_995, 3), 4, 2))
        .isInstanceOfSatisfying(
            SqlError.class,
            error ->
                assertThat(error.detail())
                    .isEqualTo(
                        "A field with precision 4, scale 2 must round to an absolute value less"
                            + " than 10^2."));
  }

  private static List<Numeric> map(List<Object> values, UnaryOperator<Numeric> function) {
    return values.stream().map(v -> v == null ? null : function.apply((Numeric) v)).toList();
  }

  private static Object outcome(Supplier<Object> action) {
    try {
      return action.get();
    } catch (SqlError error) {
      return error.detail();
    }
  }
}
