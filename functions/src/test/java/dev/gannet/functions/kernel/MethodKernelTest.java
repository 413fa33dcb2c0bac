package dev.gannet.functions.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.RandomVectors;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MethodKernelTest {
  static boolean repeat(byte[] data, int start, int length, int times, ByteSink out) {
    for (int i = 0; i < Math.abs(times); i++) {
      out.put(data, start, length);
    }
    return times >= 0;
  }

  static Long quotient(long left, long right) {
    return left < 0 ? null : left / right;
  }

  static String describe(String name, double weight, boolean flag, Numeric size, Interval age) {
    return name + weight + flag + size + age.days();
  }

  @Test
  void textIsWrittenToASinkAndMayBeNull() {
    Kernel kernel = MethodKernel.of(MethodKernelTest.class, "repeat");
    Vector text = vector(SqlType.TEXT, Bytes.of("ab"), null, Bytes.of("c"), Bytes.of("d"));

    assertThat(apply(kernel, text, vector(SqlType.INT4, 2L, 2L, -1L, 1L)))
        .containsExactly(Bytes.of("abab"), null, null, Bytes.of("d"));
    assertThat(apply(kernel, text, ConstantVector.of(SqlType.INT4, 0L, 4)))
        .containsExactly(Bytes.of(""), null, Bytes.of(""), Bytes.of(""));
    assertThat(
            apply(
                kernel,
                ConstantVector.of(SqlType.TEXT, Bytes.of("x"), 2),
                vector(SqlType.INT4, 1L, 3L)))
        .containsExactly(Bytes.of("x"), Bytes.of("xxx"));
  }

  @Test
  void theSlotOfANullIsNeverComputed() {
    Kernel kernel = MethodKernel.of(MethodKernelTest.class, "quotient");
    Vector dividends = vector(SqlType.INT8, 6L, 6L, -6L);

    assertThat(apply(kernel, dividends, vector(SqlType.INT8, 2L, null, 2L)))
        .containsExactly(3L, null, null);
    assertThat(apply(kernel, dividends, ConstantVector.of(SqlType.INT8, null, 3)))
        .containsExactly(null, null, null);
  }

  @Test
  void objectsAndConstantsAreArguments() {
    Kernel kernel =
        MethodKernel.of(MethodKernelTest.class, "describe")
            .withConstant(SqlType.INTERVAL, new Interval(0, 7, 0));

    assertThat(
            apply(
                kernel,
                vector(SqlType.TEXT, Bytes.of("é")),
                vector(SqlType.FLOAT8, 0.5),
                vector(SqlType.BOOL, 1L),
                vector(SqlType.NUMERIC, Numeric.of(120, 2))))
        .containsExactly(Bytes.of("é0.5true1.207"));
  }

  private static List<Object> apply(Kernel kernel, Vector... arguments) {
    return RandomVectors.read(kernel.apply(arguments, arguments[0].size(), Scratch.poisoning()));
  }

  private static Vector vector(SqlType type, Object... values) {
    VectorBuilder builder = VectorBuilder.of(type);
    Arrays.stream(values).forEach(builder::addValue);
    return builder.build();
  }
}
