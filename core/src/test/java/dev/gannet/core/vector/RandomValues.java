package dev.gannet.core.vector;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Values of each representation, with the edges that change a vector's form. */
final class RandomValues {
  static final List<SqlType> TYPES =
      List.of(SqlType.INT8, SqlType.FLOAT8, SqlType.TEXT, SqlType.NUMERIC, SqlType.INTERVAL);

  private RandomValues() {}

  static List<Object> column(SqlType type, int size, Random random) {
    int bits = new int[] {4, 12, 30, 62, 64, 100, 127, 200}[random.nextInt(8)];
    int scales = new int[] {1, 3, 20, 45}[random.nextInt(4)];
    double nullShare = random.nextBoolean() ? 0 : random.nextDouble();
    boolean specials = random.nextInt(6) == 0;
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      BigInteger integer =
          new BigInteger(bits, random).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
      values.add(
          random.nextDouble() < nullShare
              ? null
              : switch (type.representation()) {
                case LONG -> (Object) integer.longValue();
                case DOUBLE -> integer.doubleValue() / 3;
                case BYTES -> Bytes.of(integer.toString(36).substring(1));
                case INTERVAL ->
                    new Interval(random.nextInt(), random.nextInt(), integer.longValue());
                case NUMERIC ->
                    specials && random.nextInt(9) == 0
                        ? Numeric.NAN
                        : Numeric.of(new BigDecimal(integer, random.nextInt(scales)));
              });
    }
    return values;
  }

  static FlatVector vector(SqlType type, List<Object> values) {
    VectorBuilder builder = VectorBuilder.of(type);
    values.forEach(builder::addValue);
    return builder.build();
  }

  static List<Object> valuesOf(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }
}
